<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.savegraph</groupId>
    <artifactId>savegraph-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>savegraph-schema</artifactId>
  <name>Savegraph schema</name>
  <description>Reads and checks schemas, and keeps their lock.</description>

  <dependencies>
    <dependency>
      <groupId>dev.savegraph</groupId>
      <artifactId>savegraph-grammar</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.savegraph</groupId>
      <artifactId>savegraph-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
