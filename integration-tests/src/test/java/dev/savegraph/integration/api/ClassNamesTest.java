package dev.savegraph.integration.api;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class ClassNamesTest {
  /** The modules with main code that are not shipped. Any other module counts, a new one too. */
  private static final Set<String> NOT_PRODUCT = Set.of("benchmarks", "conformance-tests");

  @Test
  void noTwoProductClassesShareASimpleName() throws IOException {
    List<Path> sources = new ArrayList<>();
    try (Stream<Path> modules = Files.list(Path.of(".."))) {
      for (Path module : modules.toList()) {
        Path main = module.resolve("src/main/java");
        if (Files.isDirectory(main) && !NOT_PRODUCT.contains(module.getFileName().toString())) {
          try (Stream<Path> files = Files.walk(main)) {
            files
                .filter(file -> file.getFileName().toString().matches("\\w+\\.java"))
                .forEach(sources::add);
          }
        }
      }
    }

    Map<String, List<Path>> byName =
        sources.stream().collect(groupingBy(file -> file.getFileName().toString()));

    assertThat(byName).containsKeys("SaveFormat.java", "SchemaCompiler.java", "CompileMojo.java");
    assertThat(byName.values()).filteredOn(files -> files.size() > 1).isEmpty();
  }
}
