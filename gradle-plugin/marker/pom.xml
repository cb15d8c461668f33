<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.savegraph</groupId>
    <artifactId>savegraph-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>dev.savegraph.gradle.plugin</artifactId>
  <packaging>pom</packaging>
  <name>Savegraph Gradle plugin marker</name>
  <description>The name under which Gradle looks for the plugin with the ID dev.savegraph.</description>

  <dependencies>
    <dependency>
      <groupId>dev.savegraph</groupId>
      <artifactId>savegraph-gradle-plugin</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
