<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.latens</groupId>
    <artifactId>latens-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>latens-bench</artifactId>
  <description>Benchmarks and reproductions; not shipped.</description>

  <dependencies>
    <dependency>
      <groupId>org.latens</groupId>
      <artifactId>latens-cli</artifactId>
    </dependency>
  </dependencies>
</project>
