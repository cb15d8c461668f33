package dev.savegraph;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ModuleTest {
  @Test
  void exportsEveryPublicPackageAndNoOther() throws Exception {
    Path classes =
        Path.of(SaveFormat.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    ModuleDescriptor module =
        ModuleFinder.of(classes).find("dev.savegraph").orElseThrow().descriptor();
    assertThat(module.exports())
        .filteredOn(export -> !export.isQualified())
        .map(ModuleDescriptor.Exports::source)
        .containsExactlyInAnyOrderElementsOf(
            module.packages().stream().filter(name -> !name.contains(".internal")).toList());
  }
}
