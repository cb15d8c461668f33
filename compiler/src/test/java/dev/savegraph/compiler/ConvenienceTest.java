package dev.savegraph.compiler;

import static dev.savegraph.compiler.Schemas.repeat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builders, the factories of structs, sealed types and keys in {@code toString}. */
class ConvenienceTest {
  @TempDir Path root;

  @Test
  void aBuiltObjectSavesAndLeavesTheUsersNamesAlone() throws Exception {
    Project project =
        new Project(root)
            .schema(
                """
                interface Friend;
                abstract class Thing { key id: int32; }
                partial class Hero : Thing, Friend { name: string; hp: int32 = 9; wait: int64; }
                class Chief : Hero { build: list<int8> = [1]; map: map<string, Hero?>; pal: Friend?; }
                class Chief_Builder {}
                """)
            .write("Builder.java", "package game; class Builder { static int wage; }")
            .write("HeroBuilder.java", "package game; class HeroBuilder {}")
            .write(
                "Hero.java",
                """
                package game;
                public class Hero extends HeroBase {
                  long id = -1;
                  private final String wait = "hidden";
                  private void name(String other) {}
                  int withHp(int hp) { return Builder.wage; }
                  void builder() {}
                  void key() {}
                }
                """);
    String body =
        """
        Hero pal = new Hero_Builder().id(7).name("Bo").build();
        Chief chief = new Chief_Builder_().id(1).wait_(3).build(List.of((byte) 2)).pal(pal)
            .map(Map.of("a", pal)).build();
        Chief loaded = GameSchema.FORMAT.fromBytes(GameSchema.FORMAT.toBytes(chief), Chief.class);
        return ((Thing) loaded).id + " " + loaded + " " + loaded.build + " " + loaded.map.get("a").name;
        """;
    assertThat(run(project, body))
        .isEqualTo(
            "1 Chief[id=1, name=\"\", hp=9, wait=3, build=(1 item), map=(1 item), pal=Hero(7)] [2] Bo");
  }

  @Test
  void aBuilderCannotChangeTheObjectThatItHasBuilt() throws Exception {
    Project project = new Project(root).schema("class A { n: int32; }");
    assertThatThrownBy(() -> run(project, "var b = new A_Builder(); b.build(); return b.n(1);"))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aBuilderTakesMoreFieldsThanAConstructorAndNamesNoHiddenClass() throws Exception {
    Project project =
        new Project(root)
            .schema("class Wide : Base {%s}".formatted(repeat(300, "f#: int64;")))
            .write(
                "b.save",
                "package lib; partial class Hidden {} class Base { h: Hidden?; n: int32; }")
            .write("Hidden.java", "package lib; class Hidden extends HiddenBase {}");
    String body = "Wide w = new Wide_Builder().n(1).f299(2).build(); return w.n + w.f299;";
    assertThat(run(project, body)).isEqualTo(3L);
  }

  @Test
  void aStructHasFreshDefaultsAndCopiesWithOneChange() throws Exception {
    Project project =
        new Project(root)
            .schema(
                """
                struct P { x: int32; X: int32 = 5; defaults: bool = true; }
                struct Q { p: P; class: map<string, int32> = {"a": 1}; }
                """);
    String body =
        """
        Q.defaults().class_().clear();
        Q q = Q.defaults();
        return List.of(q.class_(), q.withP(q.p().withX(1)).p(), P.defaults_().with_X(2), q.p())
            .toString();
        """;
    assertThat(run(project, body))
        .isEqualTo(
            "[{a=1}, P[x=1, X=5, defaults=true], P[x=0, X=2, defaults=true],"
                + " P[x=0, X=5, defaults=true]]");
  }

  @Test
  void aSealedTypePermitsItsDirectSubtypes() throws Exception {
    Project project =
        new Project(root)
            .schema(
                """
                @sealed interface Task;
                @sealed abstract class Work : Task {}
                @sealed class Dig : Work {}
                class Cook : Work {}
                class Bake : Cook {}
                partial class Rest : Task {}
                """)
            .write("Rest.java", "package game; public final class Rest extends RestBase {}");
    String body =
        """
        return java.util.stream.Stream.of(Task.class, Work.class, RestBase.class)
            .flatMap(type -> Arrays.stream(type.getPermittedSubclasses()))
            .map(Class::getSimpleName).sorted().toList();
        """;
    assertThat(run(project, body)).isEqualTo(List.of("Cook", "Dig", "Rest", "RestBase", "Work"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          @sealed interface T;                          |                        | has no subtype
          @sealed partial class T {}                    |                        | you write
          @sealed interface T;                          | class A : T {}         | not in the package
          @sealed interface T; @java("x.A") class A : T {} |                     | existing class
          """)
  void whatJavaCannotSealIsRefused(String schema, String elsewhere, String fault) throws Exception {
    Project project = new Project(root).schema(schema);
    if (elsewhere != null) {
      project.write("other.save", "package other; " + elsewhere);
    }
    assertThat(project.errors()).contains("error[java-sealed]", fault);
  }

  @Test
  void anAddOnCannotJoinASealedType(@TempDir Path mod) throws Exception {
    Project game = new Project(root).schema("@sealed interface T; class A : T {}");
    Project addOn =
        new Project(mod)
            .write("m.save", "schema M version 1 extends Game; package m; class B : T {}");
    assertThatThrownBy(
            () ->
                SchemaCompiler.check(List.of(addOn.src), List.of(game.src), List.of(Backends.JAVA)))
        .hasMessageContaining("`B` cannot inherit from `T`, which its schema has sealed");
  }

  @Test
  void anAddOnsBuilderSetsTheGamesFieldsButNoHiddenOrAddedOnes() throws Exception {
    Project game = new Project(root).schema("class Item { weight: int32; power: int32; }");
    Project magic =
        new Project(root.resolve("magic"))
            .write(
                "m.save",
                "schema M version 1 extends Game; package m; extend Item { aura: bool; }");
    Project runes =
        new Project(root.resolve("runes"))
            .write(
                "r.save",
                "schema R version 1 extends M; package r; class Rune : Item { power: int32; }");
    for (Project addOn : List.of(magic, runes)) {
      SchemaCompiler.compile(
          new SchemaCompiler.Request(List.of(addOn.src), game.out, null)
              .withBases(List.of(game.src, magic.src)));
    }
    String body =
        """
        r.Rune rune = new r.Rune_Builder().weight(1).power(2).build();
        return List.of(rune.weight, rune.power, ((Item) rune).power);
        """;
    assertThat(run(game, body)).isEqualTo(List.of(1, 2, 0));
  }

  private static Object run(Project project, String body) throws Exception {
    project.write(
        "Use.java",
        """
        package game;
        import java.util.*;
        public class Use implements java.util.function.Supplier<Object> {
          public Object get() { %s }
        }
        """
            .formatted(body));
    try (var loader = project.build()) {
      return ((Supplier<?>) Project.create(loader, "game.Use")).get();
    }
  }
}
