<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.latens</groupId>
    <artifactId>latens-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>latens-guards</artifactId>
  <description>Holds the shipped classes to the released API and to the layout; not shipped.</description>

  <dependencies>
    <dependency>
      <groupId>org.latens</groupId>
      <artifactId>latens-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.latens</groupId>
      <artifactId>latens-spark</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>com.github.siom79.japicmp</groupId>
        <artifactId>japicmp-maven-plugin</artifactId>
        <version>0.27.0</version>
        <configuration>
          <!-- The released classes are committed, so that a shallow clone has them too. -->
          <oldVersions>
            <configurationFile><path>${project.basedir}/released/api.jar</path></configurationFile>
          </oldVersions>
          <newVersions>
            <configurationFile><path>${project.basedir}/../core/target/latens-core-${project.version}.jar</path></configurationFile>
            <configurationFile><path>${project.basedir}/../io/target/latens-io-${project.version}.jar</path></configurationFile>
            <configurationFile><path>${project.basedir}/../network/target/latens-network-${project.version}.jar</path></configurationFile>
            <configurationFile><path>${project.basedir}/../labels/target/latens-labels-${project.version}.jar</path></configurationFile>
            <configurationFile><path>${project.basedir}/../export/target/latens-export-${project.version}.jar</path></configurationFile>
            <configurationFile><path>${project.basedir}/../review/target/latens-review-${project.version}.jar</path></configurationFile>
            <configurationFile><path>${project.basedir}/../spark/target/latens-spark-${project.version}.jar</path></configurationFile>
          </newVersions>
          <parameter>
            <accessModifier>public</accessModifier>
            <onlyModified>true</onlyModified>
            <!-- The baseline has no internal classes, and neither side has Spark's. -->
            <ignoreMissingClasses>true</ignoreMissingClasses>
            <excludes>
              <!-- Deliberate breaks, one to a line, each in CHANGELOG.md. release/record clears them. -->
              <exclude>org.latens.core.Monitor#notice(java.lang.String)</exclude>
              <exclude>org.latens.core.Monitor#notice(org.latens.core.Notice)</exclude>
              <exclude>org.latens.labels.Cleaning#notices()</exclude>
              <exclude>org.latens.labels.study.StudyResult#notices()</exclude>
              <exclude>org.latens.network.Differences#notices()</exclude>
              <exclude>org.latens.network.Network#notices()</exclude>
            </excludes>
            <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
            <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
          </parameter>
        </configuration>
        <executions>
          <!-- Programs only call most interfaces, so those may gain abstract methods. -->
          <execution>
            <id>called</id>
            <goals>
              <goal>cmp</goal>
            </goals>
            <configuration>
              <parameter>
                <overrideCompatibilityChangeParameters>
                  <overrideCompatibilityChangeParameter>
                    <compatibilityChange>METHOD_ADDED_TO_INTERFACE</compatibilityChange>
                    <binaryCompatible>true</binaryCompatible>
                    <sourceCompatible>true</sourceCompatible>
                    <semanticVersionLevel>MINOR</semanticVersionLevel>
                  </overrideCompatibilityChangeParameter>
                  <overrideCompatibilityChangeParameter>
                    <compatibilityChange>METHOD_NOW_ABSTRACT</compatibilityChange>
                    <binaryCompatible>true</binaryCompatible>
                    <sourceCompatible>true</sourceCompatible>
                    <semanticVersionLevel>MINOR</semanticVersionLevel>
                  </overrideCompatibilityChangeParameter>
                  <overrideCompatibilityChangeParameter>
                    <compatibilityChange>METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE</compatibilityChange>
                    <binaryCompatible>true</binaryCompatible>
                    <sourceCompatible>true</sourceCompatible>
                    <semanticVersionLevel>MINOR</semanticVersionLevel>
                  </overrideCompatibilityChangeParameter>
                </overrideCompatibilityChangeParameters>
              </parameter>
            </configuration>
          </execution>
          <!-- Programs write their own of these, so these may not. -->
          <execution>
            <id>implemented</id>
            <goals>
              <goal>cmp</goal>
            </goals>
            <configuration>
              <parameter>
                <includes>
                  <include>org.latens.core.BatchSource</include>
                  <include>org.latens.core.Matrix$EntryConsumer</include>
                  <include>org.latens.core.Monitor</include>
                  <include>org.latens.labels.text.SentenceEncoder</include>
                </includes>
              </parameter>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
