<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.savegraph</groupId>
    <artifactId>savegraph-examples</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>savegraph-example-datasets</artifactId>
  <name>Savegraph example: data sets</name>

  <properties>
    <schemas>${project.basedir}/../../benchmarks/src/main/save</schemas>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.savegraph</groupId>
        <artifactId>savegraph-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>default</id>
            <configuration>
              <sourceDirectory>${schemas}/air</sourceDirectory>
            </configuration>
          </execution>
          <execution>
            <id>ldtk</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <sourceDirectory>${schemas}/ldtk</sourceDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
