package dev.savegraph.derive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

class DeriveTest extends ProjectTest {
  @Test
  void anAnonymousClassWhoseNumberAnotherHasTakenIsNoticed() throws Exception {
    String world = "public class World { interface Job {} Job job; %s }";
    String rest = "void rest() { job = new Job() {}; }";
    String work = "void work() { job = new Job() {}; }";
    java(world.formatted(rest + work));
    assertThat(derive().problems()).isEmpty();
    assertThat(schema()).contains("@anonymous(\"game.World$2\", \"rest\")");

    for (String methods :
        List.of(work + rest, rest.replace("job =", "new Job() {}; job =") + work)) {
      write("World.java", IMPORTS + world.formatted(methods));
      try (URLClassLoader loader = build()) {
        SaveFormat format = format(loader);
        Object root = newWorld(loader);
        assertThatThrownBy(() -> format.toBytes(root))
            .hasMessageContainingAll("(game.World$1) may be another class now", "`derive`");
      }
    }
  }

  @Test
  void whatItWritesOfAnonymousClassesPassesTheCheck() throws Exception {
    java(
        "public class World { interface Job {} Job job; <T> void rest(T t) {}"
            + " void rest() { job = new Job() {}; job = new Job() {}; } }");
    // Kotlin marks the class of a function reference as synthetic.
    Path file = classes.resolve("game/World$2.class");
    byte[] bytes = Files.readAllBytes(file);
    bytes[new ClassReader(bytes).header] |= (byte) (Opcodes.ACC_SYNTHETIC >> 8);
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(bytes)
        .accept(
            new ClassVisitor(Opcodes.ASM9, writer) {
              @Override
              public void visitInnerClass(String name, String outer, String simple, int access) {
                super.visitInnerClass(name, outer, simple, access | Opcodes.ACC_SYNTHETIC);
              }
            },
            0);
    Files.write(file, writer.toByteArray());

    assertThat(derive().problems()).isEmpty();
    assertThat(schema()).contains("@java(\"game.World$2\") @anonymous(\"game.World$2\"");
  }

  @Test
  void whatItWritesSavesARealGraph() throws Exception {
    java(
        """
        public class World {
          private Map<Job, List<Unit>> crews = new EnumMap<>(Job.class);
          private final TreeSet<String> names = new TreeSet<>(Comparator.reverseOrder());
          private final Collection<Point> seen = new HashSet<>();
          private final List<String> fixed = List.of("a");
          Deque<Task> tasks = new ArrayDeque<>();
          Box<Sword> box = new Box<>();
          Effect[] effects = {Spell.FIRE, new Poison(), null};
          Object note = 7L;
          UUID id;
          int[][] grid = {{1}, null};
          Integer gr\\u00f6\\u00dfe, \\u540d;
          A.Item one = new A.Item();
          B.Item two = new B.Item();
          transient Thread thread;

          public static World sample() {
            World w = new World();
            Hero hero = new Hero();
            ((Unit) hero).id = 1;
            hero.id = "h";
            w.crews.put(Job.SMITH, new ArrayList<>(Arrays.asList(hero, null, hero)));
            w.names.addAll(List.of("a", "b"));
            w.seen.add(new Point(1, 2));
            w.tasks.add(new Haul(hero));
            w.box.item = new Sword();
            w.id = new UUID(1, 2);
            w.\\u540d = 5;
            return w;
          }

          @Override public String toString() {
            return Arrays.asList(crews, crews.getClass(), names, seen, tasks, box.item.getClass(),
                effects[0], effects[1].getClass(), note, id, Arrays.deepToString(grid), \\u540d,
                ((Haul) tasks.peek()).unit() == crews.get(Job.SMITH).get(2)).toString();
          }
        }
        enum Job { IDLE, SMITH { @Override public String toString() { return "smith"; } } }
        abstract class Unit { int id; }
        class Hero extends Unit {
          String id;
          @Override public String toString() { return id + super.id; }
        }
        record Point(int x, int y) {}
        sealed interface Task permits Haul {}
        record Haul(Unit unit) implements Task {}
        class Box<T> { T item; }
        class Sword {}
        interface Effect {}
        enum Spell implements Effect { FIRE }
        class Poison implements Effect {}
        class A { static class Item {} }
        class B { static class Item {} }
        """);

    assertThat(derive().problems()).isEmpty();

    assertThat(schema())
        .contains(
            "  crews: map<Job?, list<Unit?>?>?;",
            "  names: set<string?>;",
            "  seen: set<Point?>;",
            "  fixed: list<string?>?;",
            "tasks: queue<Task>?;",
            "effects: array<any?>?;",
            "grosse: int32?;",
            "class Hero : Unit {\n  @java(\"id\") id2: string?;",
            "struct Point",
            "class Haul : Task",
            "@java(\"game.B.Item\") @direct\nclass BItem {}",
            "extern UUID = string;")
        .doesNotContain("thread");
    assertThat(derive().written()).isEmpty();
    compile();
    javac(List.of(), sources, generated);
    try (URLClassLoader loader = loader()) {
      SaveFormat format =
          (SaveFormat) loader.loadClass("game.GameSchema").getField("FORMAT").get(null);
      Object world = loader.loadClass("game.World").getMethod("sample").invoke(null);
      assertThat(format.fromBytes(format.toBytes(world), world.getClass()))
          .hasToString(world.toString());
    }
  }

  @Test
  void addsTypesThatTheSchemaAlreadyUses() throws Exception {
    java("public class World { Cell cell; } record Cell(int x) {}");
    String start =
        "schema Game version 1; package game;\nclass Atlas { all: list<World>; at: %s; }\n";
    Path file = Files.createDirectories(sources).resolve("game.save");

    Files.writeString(file, start.formatted("Cel"));
    assertThatThrownBy(this::derive)
        .hasMessageContainingAll("`Cel`", "did you mean `Cell`")
        .hasMessageNotContaining("`World`");
    assertThat(schema()).isEqualTo(start.formatted("Cel"));

    Files.writeString(file, start.formatted("Cell"));
    assertThat(derive().added()).containsExactly("World", "Cell");
    assertThat(derive().written()).isEmpty();
  }

  @Test
  void readsNullnessOfAnyLibrary() throws Exception {
    java(
        """
        class World { @NotNull String a; String b; List<@NonNull String> c; Marked d; }
        @interface NotNull {}
        @NullMarked class Marked<T> { List<String> e; @Nullable String[] f; List<T> g; }
        """);
    derive();
    assertThat(schema())
        .contains("a: string;", "b: string?;", "c: list<string>?;")
        .contains("e: list<string>;", "f: array<string?>;", "g: list<any?>;");
  }

  @Test
  void readsNewerClassFilesAndRunsNoInitialiser() throws Exception {
    java(
        """
        class World { static { System.setProperty("derive.ran", "class"); } Job job; }
        enum Job { IDLE; static { System.setProperty("derive.ran", "enum"); } }
        """);
    Path file = classes.resolve("game/World.class");
    byte[] bytes = Files.readAllBytes(file);
    bytes[7] = 69; // The major version of Java 25.
    Files.write(file, bytes);

    assertThat(derive().added()).containsExactly("World", "Job");
    assertThat(System.getProperty("derive.ran")).isNull();
  }

  @Test
  void listsWhatItCannotMapAndWhatMustBeSupplied() throws Exception {
    java(
        """
        class World {
          Runnable onTick; Set<int[]> paths; List<Lost> lost; transient Lost cache; Date born;
          Inner inner; Thread worker;
          class Inner { Object outer() { return World.this; } }
          private void readObject(java.io.ObjectInputStream in) {}
        }
        class Lost {}
        """);
    Files.delete(classes.resolve("game/Lost.class"));

    SchemaDeriver.Result result = derive();

    assertThat(result.problems())
        .satisfiesExactly(
            text -> assertThat(text).contains("World.lost", "game.Lost", "class path"));
    assertThat(result.notes()).singleElement().asString().contains("withAdapter(Thread.class");
    assertThat(schema()).contains("onTick: any?;", "paths: set<any?>?;", "extern Date = int64;");
    assertThat(schema()).contains("@java(\"this$0\") outer: World?;").doesNotContain("@ignore");
    assertThat(derive("game.World.lost").problems()).isEmpty();
    assertThat(schema()).contains("@ignore(\"lost\")\nclass World {");
  }

  @Test
  void namesConstantsAndAsksForNoNeedlessAdapter() throws Exception {
    java(
        """
        class World { Tile tile; Point at; Job job; Random random; Optional<Tile> next; World(int n) {} }
        class Tile { static final Tile WALL = new Tile(1); Tile(int n) {} }
        interface Tiles { Tile FLOOR = new Tile(2); }
        record Point(int x) { static final List<Point> CORNERS = List.of(new Point(0)); }
        enum Job { IDLE }
        """);

    assertThat(derive().notes())
        .satisfiesExactlyInAnyOrder(
            text -> assertThat(text).contains("(CORNERS)", "Point is a struct"));
    assertThat(schema()).contains("@constants(\"game.Tiles\")");
    assertThat(derive().written()).isEmpty();
    assertThat(schema()).contains("extern Random = bytes;", "extern Optional<T> = list<T>;");
  }

  @Test
  void aSecondRunOnlyAdds() throws Exception {
    write(
        "game.save",
        """
        \uFEFFschema Game version 1; // \uD83D\uDE00 mine
        @java("game.World") class World {
            @java("hp") health: int32 = 5; // {
            job: Job; unit: weak<Unit>;
            removed gold;
        }
        @java("game.Job") enum Job { IDLE }
        @java("game.Unit") class Unit {}"""
            .replace("\n", "\r\n"));
    compile();
    java(
        """
        class World { int hp; Job job; Unit unit; long gold; @NonNull Task task; }
        enum Job { IDLE, SMITH }
        interface Task {}
        class Unit implements Task { byte level; }
        class Orc extends Unit {}
        """);

    assertThat(derive().problems()).isEmpty();

    assertThat(schema())
        .isEqualTo(
            """
            \uFEFFschema Game version 1; // \uD83D\uDE00 mine
            @java("game.World") class World {
                @java("hp") health: int32 = 5; // {
                job: Job; unit: weak<Unit>;
                removed gold;
                @java("gold") gold2: int64;
                task: Task?;
            }
            @java("game.Job") enum Job { IDLE, SMITH }
            @java("game.Unit") class Unit : Task { level: int8; }

            @java("game.Task")
            interface Task;

            @java("game.Orc") @direct @package("game")
            class Orc : Unit {}
            """
                .replace("\n", "\r\n"));
    compile();
  }

  @Test
  void whatVanishedOrChangedIsReportedAndKept() throws Exception {
    java("class World { int hp; int age; Job job; } class Gone extends World {} enum Job { A, B }");
    derive();
    String before = schema();
    java("class World { int health; long age; Job job; } enum Job { A }");
    Files.delete(classes.resolve("game/Gone.class"));

    assertThat(String.join("\n", derive().problems()))
        .contains("`removed hp;`", "`@was(\"hp\") health`", "`removed B -> OTHER;`")
        .contains("World.age is int32 in the schema, but long in Java", "game.Gone");
    assertThat(schema()).isEqualTo(before);
  }

  @Test
  void aMemberThatIsGoneIsOneProblemAndHidesNoOther() throws Exception {
    java("class World { Job job; } enum Job { A }");
    schema(
        """
    @java("game.World") class World { key hp: int32; job: Job?; }
    @java("game.Job") enum Job { A, B, @java("A") TWIN }
    """);
    assertThat(derive().problems())
        .satisfiesExactlyInAnyOrder(
            problem -> assertThat(problem).startsWith("World.hp is gone from Java"),
            problem -> assertThat(problem).startsWith("Job.B is gone from Java"),
            problem -> assertThat(problem).contains("`A`, or the schema lists it twice"));
  }

  @Test
  void anExternWithoutItsClassIsAnError() throws Exception {
    java("class World {}");
    schema("extern Mesh = string;");
    assertThatThrownBy(this::derive).hasMessageContaining("missing-java-name");
  }

  @Test
  void anIgnoredClassStaysOutInLaterRuns() throws Exception {
    java("class World { List<Hud> huds; } class Hud {} class DebugWorld extends World {}");
    derive("Hud", "game.DebugWorld");
    assertThat(schema()).contains("@ignore(\"huds\")").doesNotContain("class DebugWorld");
    assertThat(derive().written()).isEmpty();
  }

  @Test
  void anExternThatComesTooLateIsAnError() throws Exception {
    java("class World { Tile tile; } class Tile {}");
    derive();
    SchemaDeriver.Request again =
        new SchemaDeriver.Request(
            List.of(classes),
            "Game",
            List.of("game.World"),
            List.of(),
            List.of("game.Tile"),
            sources);
    assertThat(SchemaDeriver.derive(again).problems())
        .singleElement()
        .asString()
        .contains("`@java(\"game.Tile\") extern Tile = string;`");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A path cannot hold a star.")
  void aStarStandsForTheJarsOfAFolder() throws Exception {
    java("class World { int hp; }");
    Path lib = Files.createDirectory(classes.resolveSibling("lib"));
    try (var jar = new JarOutputStream(Files.newOutputStream(lib.resolve("game.jar")))) {
      jar.putNextEntry(new JarEntry("game/World.class"));
      Files.copy(classes.resolve("game/World.class"), jar);
    }
    assertThat(derive(List.of(lib.resolve("*")), "game.World").added()).containsExactly("World");
  }

  @Test
  void badInputWritesNothing() throws Exception {
    java("class World { int hp; }");
    assertThatThrownBy(() -> derive("World.hq")).hasMessageContaining("World.hq");
    assertThatThrownBy(() -> derive(List.of(classes), "World"))
        .hasMessageContaining("did you mean `game.World`?");
    assertThatThrownBy(() -> derive(List.of(sources.resolve("World.java")), "game.World"))
        .hasMessageContaining("World.java is neither a folder nor a jar");
    Files.writeString(classes.resolve("game/Cut.class"), "cut");
    assertThatThrownBy(this::derive).hasMessageContaining("cannot read game/Cut.class");
    assertThat(sources.resolve("game.save")).doesNotExist();
  }
}
