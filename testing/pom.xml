<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.latens</groupId>
    <artifactId>latens-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>latens-testing</artifactId>
  <description>Inputs and browsers shared by the tests; not shipped.</description>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.latens</groupId>
      <artifactId>latens-core</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
