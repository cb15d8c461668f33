package dev.savegraph.gradle;

import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.Property;

/** The {@code savegraph} block of a build script. */
public interface SavegraphExtension {
  /** The folder of the main schemas, which is {@code src/main/save} by default. */
  DirectoryProperty getSourceDirectory();

  /** Where to write the FlatBuffers schemas of the main schemas. None is written unless set. */
  DirectoryProperty getFbsDirectory();

  /**
   * Whether to fail, rather than write {@code savegraph.lock}, where it is missing or stale. The
   * Gradle property {@code savegraph.locked} gives the default.
   */
  Property<Boolean> getLocked();
}
