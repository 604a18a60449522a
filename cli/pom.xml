<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.latens</groupId>
    <artifactId>latens-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>latens-cli</artifactId>
  <description>The command line.</description>

  <dependencies>
    <dependency>
      <groupId>org.latens</groupId>
      <artifactId>latens-export</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.latens</groupId>
      <artifactId>latens-testing</artifactId>
    </dependency>
  </dependencies>
</project>
