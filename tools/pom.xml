<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.savegraph</groupId>
    <artifactId>savegraph-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>savegraph-tools</artifactId>
  <name>Savegraph tools</name>
  <description>Inspects and compares saves, and turns them into JSON and back.</description>

  <dependencies>
    <dependency>
      <groupId>dev.savegraph</groupId>
      <artifactId>savegraph-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>2.19.2</version>
    </dependency>
    <dependency>
      <groupId>dev.savegraph</groupId>
      <artifactId>savegraph-schema</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <!-- The runtime exports its internals to this name. -->
              <Automatic-Module-Name>dev.savegraph.tools</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
