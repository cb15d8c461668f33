<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.savegraph</groupId>
    <artifactId>savegraph-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>savegraph-lsp</artifactId>
  <name>Savegraph language server</name>
  <description>Serves editors with the Language Server Protocol.</description>

  <dependencies>
    <dependency>
      <groupId>dev.savegraph</groupId>
      <artifactId>savegraph-compiler</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.eclipse.lsp4j</groupId>
      <artifactId>org.eclipse.lsp4j</artifactId>
      <version>0.24.0</version>
    </dependency>
  </dependencies>
</project>
