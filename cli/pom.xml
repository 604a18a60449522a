<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.latens</groupId>
    <artifactId>latens-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>latens-cli</artifactId>
  <description>The command line.</description>

  <dependencies>
    <dependency>
      <groupId>org.latens</groupId>
      <artifactId>latens-review</artifactId>
    </dependency>
    <dependency>
      <groupId>org.latens</groupId>
      <artifactId>latens-options</artifactId>
    </dependency>
    <dependency>
      <groupId>org.latens</groupId>
      <artifactId>latens-encoder</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.latens</groupId>
      <artifactId>latens-testing</artifactId>
    </dependency>
    <!-- The HDF5 reader logs through SLF4J, which warns if it finds no binding. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.20</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/latens.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <!-- One library's licence, which would pass for the jar's; NOTICE has it. -->
                    <exclude>LICENSE</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                    <!-- onnxruntime's debugging symbols. -->
                    <exclude>**/*.dSYM/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>ai.djl.huggingface:tokenizers</artifact>
                  <includes>
                    <include>ai/djl/huggingface/tokenizers/jni/TokenizersLibrary.class</include>
                    <include>ai/djl/huggingface/tokenizers/jni/CharSpan.class</include>
                    <include>native/lib/**</include>
                  </includes>
                </filter>
                <filter>
                  <!-- Of its 20 MB, only the types that Parquet's classes name. -->
                  <artifact>org.apache.hadoop:hadoop-client-api</artifact>
                  <includes>
                    <include>org/apache/hadoop/conf/Configura*</include>
                    <include>org/apache/hadoop/fs/*FileStatus.class</include>
                    <include>org/apache/hadoop/fs/Path*</include>
                    <include>org/apache/hadoop/io/Writable.class</include>
                    <include>org/apache/hadoop/io/compress/zlib/ZlibCompressor*</include>
                    <include>org/apache/hadoop/mapreduce/*</include>
                    <include>org/apache/hadoop/mapreduce/lib/input/*</include>
                    <include>META-INF/NOTICE*</include>
                  </includes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ApacheNoticeResourceTransformer">
                  <addHeader>false</addHeader>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>NOTICE</resource>
                  <file>${project.basedir}/../NOTICE</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>org.latens.cli.Main</mainClass>
                  <manifestEntries>
                    <!-- Lets a bare "java -jar" load the Vector API's module. -->
                    <Add-Exports>java.base/jdk.internal.module</Add-Exports>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The tests named *IT run the finished jar in processes of their own. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.5.6</version>
        <configuration>
          <environmentVariables>
            <LATENS_MODELS>${project.build.directory}/no-models</LATENS_MODELS>
          </environmentVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
