package dev.savegraph.derive;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLClassLoader;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A class without a constructor that a load runs gains fields after a save has been made. */
class AddedFieldTest extends ProjectTest {
  private static final String GAME =
      """
      public class World {
        Actor a = new Actor(%s), b = new Actor(%1$s);
        @Override public String toString() { return a + " " + b; }
      }
      enum Job { IDLE, SMITH }
      class Vec { int x = 7; }
      %s
      """;

  private static final String ACTOR =
      "class Actor extends Base { World world; Job job; Actor(World w) { world = w; w.hashCode(); %s } %s }"
          + " abstract class Base { %s }";

  /** It allows the warning that generated code uses a class which has no file of its own. */
  private URLClassLoader rebuild() throws Exception {
    compile();
    javac(List.of(), sources, generated);
    return loader();
  }

  private byte[] save(String game) throws Exception {
    java(game);
    assertThat(derive().problems()).isEmpty();
    try (URLClassLoader loader = rebuild()) {
      return format(loader).toBytes(newWorld(loader));
    }
  }

  private void assertLoadsAsNew(byte[] old, String game) throws Exception {
    java(game);
    assertThat(derive().problems()).isEmpty();
    assertThat(derive().written()).isEmpty();
    try (URLClassLoader loader = rebuild()) {
      Object fresh = newWorld(loader);
      assertThat(format(loader).fromBytes(old, fresh.getClass())).hasToString(fresh.toString());
    }
  }

  @Test
  void constantsBecomeDefaults() throws Exception {
    byte[] old = save(GAME.formatted("this", ACTOR.formatted("", "", "")));
    String fields =
        """
        int stamina = 20, zero = 0, unset; long coins = -1000; float range = 1 / 0f; double tiny = 1e-9;
        boolean alive = true; char mark = '\\''; String title = "a\\"\\\\\\n\\u00e9"; Integer boxed = 0;
        Job next = Job.SMITH; List<String> perks = List.of("new", "x"); Vec none = null;
        List<Integer> bag = new ArrayList<>(); final Map<String, Job> jobs = new HashMap<>();
        transient List<String> cache = new ArrayList<>();
        @Override public String toString() {
          bag.add(1);
          return Arrays.asList(stamina, zero, unset, coins, range, tiny, alive, mark, title, boxed,
              next, perks, none, bag, jobs, cache, level).toString();
        }
        """;
    assertLoadsAsNew(
        old, GAME.formatted("this", ACTOR.formatted("", fields, "short level = 300;")));
    assertThat(schema())
        .contains("stamina: int32 = 20;", "zero: int32;")
        .doesNotContain("@constructor");
  }

  @Test
  void aHarmlessConstructorGivesWhatNoDefaultCan() throws Exception {
    String actor = "class Actor { String name; Actor(String n) { name = n; %s } %s }";
    byte[] old = save(GAME.formatted("\"Ann\"", actor.formatted("", "")));
    String fields =
        "Vec at = new Vec(); int size; @Override public String toString() { return name + at.x + size; }";
    assertLoadsAsNew(old, GAME.formatted("\"Ann\"", actor.formatted("size = n.length();", fields)));
    assertThat(schema()).contains("@constructor(\"name\")");
  }

  @Test
  void anyOtherValueIsAnErrorUntilTheUserDeclaresTheField() throws Exception {
    java(GAME.formatted("this", ACTOR.formatted("", "", "")));
    derive();
    String body = "if (w.a == null) { maybe = 3; } filled.add(1); reset(); inherited = 2;";
    String fields =
        "Vec at = new Vec(); int maybe, helped = 1, either = world == null ? 1 : 2;"
            + " List<Integer> filled = new ArrayList<>(); Set<String> sorted = new TreeSet<>();"
            + " void reset() { helped = 5; }";
    java(GAME.formatted("this", ACTOR.formatted(body, fields, "int inherited = 1;")));
    derive();

    assertThat(derive().problems())
        .allSatisfy(text -> assertThat(text).contains("is not added yet", "constructor without"))
        .anySatisfy(text -> assertThat(text).contains("`at: Vec?;`"))
        .map(text -> text.substring(text.indexOf('.') + 1, text.indexOf(' ')))
        .containsExactlyInAnyOrder(
            "at", "maybe", "helped", "either", "filled", "sorted", "inherited");
    write("game.save", schema().replace("job: Job?;", "job: Job?; at: Vec?;"));
    assertThat(derive().problems()).hasSize(6);
  }

  @Test
  void aNewParameterOrAConstructorThatCountsIsAnError() throws Exception {
    String game = "class World { A a; B b; } class A { int n; %s } class B { int n; %s }";
    java(game.formatted("A(int n) { this.n = n; }", "B(int n) { this.n = n; }"));
    derive();
    java(
        game.formatted(
            "int more; A(int n, int more) { this.n = n; this.more = more; }",
            "static int count; int id = ++count; B(int n) { this.n = n; }"));
    assertThat(derive().problems())
        .satisfiesExactly(
            text -> assertThat(text).startsWith("A.more is not added yet"),
            text -> assertThat(text).startsWith("B.id is not added yet"));
  }

  @Test
  void theHintForARenamedFieldIsValidInTheSchema() throws Exception {
    java("class World { int luck$delegate; }");
    derive();
    java("class World { int fortune$delegate; }");
    String hint = "@java(\"fortune$delegate\") @was(\"luck_delegate\") fortune_delegate";
    assertThat(derive().problems()).anySatisfy(text -> assertThat(text).contains("`" + hint + "`"));
    write("game.save", schema().replace("@java(\"luck$delegate\") luck_delegate", hint));
    assertThat(derive().problems()).isEmpty();
  }
}
