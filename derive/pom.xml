<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.savegraph</groupId>
    <artifactId>savegraph-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>savegraph-derive</artifactId>
  <name>Savegraph derive</name>
  <description>Writes a schema for existing Java classes.</description>

  <dependencies>
    <dependency>
      <groupId>dev.savegraph</groupId>
      <artifactId>savegraph-compiler</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>9.10.1</version>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-metadata-jvm</artifactId>
      <version>${kotlin.version}</version>
    </dependency>
  </dependencies>
</project>
