<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.latens</groupId>
    <artifactId>latens-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>latens-core</artifactId>
  <description>Matrices, tables, kernels, seeds and progress.</description>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>2.21.9</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <!-- javac cannot silence its incubator warning, and "release" hides classes that the
               Vector API needs, so these sources compile apart from the rest. -->
          <execution>
            <id>vector</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <compileSourceRoots>${project.basedir}/src/main/vector</compileSourceRoots>
              <release combine.self="override"/>
              <source>17</source>
              <target>17</target>
              <useIncrementalCompilation>false</useIncrementalCompilation>
              <compilerArgs combine.children="append">
                <arg>--add-modules=jdk.incubator.vector</arg>
                <arg>${vector.lint}</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <properties>
    <vector.lint>-proc:none</vector.lint>
  </properties>

  <profiles>
    <profile>
      <id>lint</id>
      <properties>
        <vector.lint>-Xplugin:ErrorProne ${errorprone.flags} ${nullaway.flags}</vector.lint>
      </properties>
    </profile>
  </profiles>
</project>
