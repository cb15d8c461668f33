<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>
  <files>
    <file>
      <source>src/archive/bin/savegraph</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>src/archive/bin/savegraph.bat</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>crlf</lineEnding>
    </file>
    <file>
      <source>${project.build.directory}/savegraph.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <!-- packaging/build makes it. -->
      <source>../typescript/target/savegraph-editor.html</source>
    </file>
    <file>
      <source>../LICENSE</source>
    </file>
    <file>
      <source>src/archive/THIRD-PARTY</source>
    </file>
  </files>
</assembly>
