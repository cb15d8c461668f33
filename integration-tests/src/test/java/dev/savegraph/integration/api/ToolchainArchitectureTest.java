package dev.savegraph.integration.api;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The order of the packages outside the runtime, which has an {@code ArchitectureTest} of its own.
 */
class ToolchainArchitectureTest {
  private static final String ROOT = "dev.savegraph.";
  private static final Set<String> MODULES = Set.of("schema", "compiler", "derive", "tools");

  /**
   * Stands for each package of the compiler that is not listed, so a new back end needs no line
   * here.
   */
  private static final String ANY_BACKEND = "compiler.*";

  private static final List<String> ORDER =
      List.of(
          "schema.source",
          "schema.diagnostic",
          "schema.model",
          "schema.compatibility",
          "schema.lock",
          "schema.extension",
          "schema.syntax",
          "schema.format",
          "schema.check",
          "schema.symbol",
          "schema",
          "compiler.backend",
          "compiler.java.annotation",
          "compiler.java.keep",
          ANY_BACKEND,
          "compiler.input",
          "compiler.output",
          "compiler",
          "derive.classfile",
          "derive",
          "tools.internal.index",
          "tools.internal.inspect",
          "tools.internal.salvage",
          "tools.internal.json",
          "tools.internal.diff",
          "tools");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(MODULES.stream().map(module -> ROOT + module).toList());

  private static final List<String> PACKAGES =
      CLASSES.stream()
          .map(type -> type.getPackageName().substring(ROOT.length()))
          .distinct()
          .toList();

  @Test
  void everyPackageHasItsPlaceInTheOrder() {
    assertThat(PACKAGES.stream().map(ToolchainArchitectureTest::place).distinct())
        .containsExactlyInAnyOrderElementsOf(ORDER);
  }

  @Test
  void eachPackageUsesOnlyThoseBeforeIt() {
    for (String user : PACKAGES) {
      forbid(
          user,
          PACKAGES.stream()
              .filter(
                  used ->
                      !used.equals(user)
                          && ORDER.indexOf(place(used)) >= ORDER.indexOf(place(user))));
    }
  }

  @Test
  void backEndsSeeTheModelButNeverTheParser() {
    for (String user : PACKAGES) {
      if (place(backEndOf(user)).equals(ANY_BACKEND)) {
        forbid(
            user,
            Stream.of(
                "grammar",
                "schema",
                "schema.syntax",
                "schema.format",
                "schema.check",
                "schema.symbol"));
      }
    }
  }

  @Test
  void noBackEndUsesAPartOfAnother() {
    List<String> parts =
        PACKAGES.stream().filter(it -> place(backEndOf(it)).equals(ANY_BACKEND)).toList();
    for (String user : parts) {
      forbid(user, parts.stream().filter(used -> !backEndOf(used).equals(backEndOf(user))));
    }
  }

  /** The package of the back end that a subpackage belongs to. Any other name stays as it is. */
  private static String backEndOf(String name) {
    return name.replaceFirst("^(compiler\\.\\w+)\\..*", "$1");
  }

  private static String place(String name) {
    return !ORDER.contains(name) && name.startsWith("compiler.") ? ANY_BACKEND : name;
  }

  private static void forbid(String user, Stream<String> used) {
    noClasses()
        .that()
        .resideInAPackage(ROOT + user)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(used.map(name -> ROOT + name).toArray(String[]::new))
        .check(CLASSES);
  }
}
