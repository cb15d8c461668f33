package dev.savegraph;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.savegraph.store.Storage;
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
    "dev.savegraph.internal.note",
    "dev.savegraph.internal.prefetch",
    "dev.savegraph.internal.reach",
    "dev.savegraph.internal.prune",
    "dev.savegraph.internal.path",
    "dev.savegraph.internal.validate",
    "dev.savegraph.internal.io",
    "dev.savegraph.internal.pack",
    "dev.savegraph.internal.flat",
    "dev.savegraph.internal.file",
    "dev.savegraph.internal.damage",
    "dev.savegraph.internal.convert",
    "dev.savegraph.internal.history",
    "dev.savegraph.internal.keys",
    "dev.savegraph.binding",
    "dev.savegraph.internal.codec",
    "dev.savegraph.internal.loop",
    "dev.savegraph.internal.walk",
    "dev.savegraph.internal.addon",
    "dev.savegraph.internal.extern",
    "dev.savegraph.internal.reflect.jdk",
    "dev.savegraph.internal.reflect.serial",
    "dev.savegraph.internal.reflect.classes",
    "dev.savegraph.internal.reflect.field",
    "dev.savegraph.internal.reflect.bind",
    "dev.savegraph.internal.reflect.save",
    "dev.savegraph.internal.reflect.load",
    "dev.savegraph.internal.reflect",
    "dev.savegraph.internal.registry",
    "dev.savegraph.internal.save",
    "dev.savegraph.internal.live",
    "dev.savegraph.internal.dormant",
    "dev.savegraph.internal.settings",
    "dev.savegraph.internal.load",
    "dev.savegraph.internal.compare",
    "dev.savegraph.internal.shape",
    "dev.savegraph.dynamic",
    "dev.savegraph.internal.migration",
    "dev.savegraph",
    "dev.savegraph.internal.schedule",
    "dev.savegraph.internal.slotname",
    "dev.savegraph.internal.storage",
    "dev.savegraph.store",
  };

  /** It has no place in the order, as each of its classes and an API package need each other. */
  private static final String ACCESS = "dev.savegraph.internal.access";

  private static final JavaClasses RUNTIME =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.savegraph");

  @Test
  void everyPackageHasItsPlaceInTheOrder() {
    classes()
        .should()
        .resideInAnyPackage(PACKAGES)
        .orShould()
        .resideInAPackage(ACCESS)
        .check(RUNTIME);
  }

  @Test
  void eachPackageUsesOnlyThoseBeforeIt() {
    for (int i = 1; i < PACKAGES.length; i++) {
      noClasses()
          .that()
          .resideInAnyPackage(Arrays.copyOf(PACKAGES, i))
          .should()
          .dependOnClassesThat(resideInAPackage(PACKAGES[i]).and(not(equivalentTo(Storage.class))))
          .check(RUNTIME);
    }
  }

  /** The one exception to the order: the storages implement the interface that makes them. */
  @Test
  void onlyTheStoragesAndTheStoreKnowStorage() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.savegraph.internal.storage", "dev.savegraph.store")
        .should()
        .dependOnClassesThat(equivalentTo(Storage.class))
        .check(RUNTIME);
  }

  @Test
  void accessorsAreNoWayAroundTheOrder() {
    classes()
        .that()
        .resideInAPackage(ACCESS)
        .should()
        .haveModifier(JavaModifier.ABSTRACT)
        .check(RUNTIME);
    noClasses()
        .that()
        .resideInAPackage(ACCESS)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.savegraph", "dev.savegraph.store")
        .check(RUNTIME);
  }

  @Test
  void existingClassesAreBehindOneFactory() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..internal.reflect..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.savegraph.internal.reflect..")
                .and(not(resideInAPackage("..reflect.jdk")))
                .and(not(simpleName("ReflectiveCodecFactory"))))
        .check(RUNTIME);
  }

  @Test
  void noPublicTypeHasAnInternalSupertype() {
    noClasses()
        .that()
        .arePublic()
        .and()
        .resideOutsideOfPackage("..internal..")
        .should()
        .beAssignableTo(resideInAPackage("dev.savegraph.internal.."))
        .check(RUNTIME);
  }

  @Test
  void onlyTheFilePackagesKnowFlatBuffers() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.savegraph.internal.flat", "dev.savegraph.internal.file")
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
