package dev.savegraph;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String[] PACKAGES = {
    "dev.savegraph.error",
    "dev.savegraph.type",
    "dev.savegraph.internal.text",
    "dev.savegraph.internal.concurrent",
    "dev.savegraph.internal.schema",
    "dev.savegraph.internal.column",
    "dev.savegraph.internal.memory",
    "dev.savegraph.internal.reach",
    "dev.savegraph.internal.path",
    "dev.savegraph.internal.validate",
    "dev.savegraph.internal.io",
    "dev.savegraph.internal.file",
    "dev.savegraph.internal.convert",
    "dev.savegraph.binding",
    "dev.savegraph.internal.bound",
    "dev.savegraph.internal.graph",
    "dev.savegraph.dynamic",
    "dev.savegraph",
    "dev.savegraph.internal.schedule",
    "dev.savegraph.store",
  };

  private static final JavaClasses RUNTIME =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.savegraph");

  @Test
  void everyPackageHasItsPlaceInTheOrder() {
    classes().should().resideInAnyPackage(PACKAGES).check(RUNTIME);
  }

  @Test
  void eachPackageUsesOnlyThoseBeforeIt() {
    for (int i = 1; i < PACKAGES.length; i++) {
      noClasses()
          .that()
          .resideInAnyPackage(Arrays.copyOf(PACKAGES, i))
          .should()
          .dependOnClassesThat()
          .resideInAPackage(PACKAGES[i])
          .check(RUNTIME);
    }
  }

  @Test
  void onlyTheFilePackageKnowsFlatBuffers() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.savegraph.internal.file")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.google.flatbuffers..")
        .check(RUNTIME);
  }

  @Test
  void noEnumIsLookedUpByReflection() {
    // It fails once a shrinker has renamed values().
    assertThat(RUNTIME.stream().flatMap(type -> type.getMethodCallsFromSelf().stream()))
        .filteredOn(call -> call.getName().equals("valueOf") && call.getTargetOwner().isEnum())
        .isEmpty();
  }

  @Test
  void nothingUsesTheInternalsOfTheJdk() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("sun..", "com.sun..", "jdk..")
        .check(RUNTIME);
  }
}
