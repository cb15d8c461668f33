<?xml version="1.0" encoding="UTF-8"?>
<!-- Fetches ProGuard for ./test. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>test</groupId>
  <artifactId>proguard</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>com.guardsquare</groupId>
      <artifactId>proguard-base</artifactId>
      <version>7.8.2</version>
    </dependency>
  </dependencies>
</project>
