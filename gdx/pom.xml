<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.savegraph</groupId>
    <artifactId>savegraph-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>savegraph-gdx</artifactId>
  <name>Savegraph for libGDX</name>
  <description>Adapters for the hash tables and the random generator of libGDX, and for Ashley.</description>

  <dependencies>
    <dependency>
      <groupId>dev.savegraph</groupId>
      <artifactId>savegraph-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The game chooses the version of libGDX, and whether it has Ashley. -->
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx</artifactId>
      <version>${gdx.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.ashley</groupId>
      <artifactId>ashley</artifactId>
      <version>${ashley.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>dev.savegraph.gdx</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
