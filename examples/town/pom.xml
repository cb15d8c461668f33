<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.savegraph</groupId>
    <artifactId>savegraph-examples</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>savegraph-example-town</artifactId>
  <name>Savegraph example: town</name>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.savegraph</groupId>
        <artifactId>savegraph-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
