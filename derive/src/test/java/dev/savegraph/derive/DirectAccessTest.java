package dev.savegraph.derive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.error.BindingException;
import java.io.IOException;
import java.net.URLClassLoader;
import java.util.List;
import org.junit.jupiter.api.Test;

class DirectAccessTest extends ProjectTest {
  @Test
  void deriveClaimsWhatJavaAllowsAndTheRestIsReflected() throws Exception {
    write(
        "Block.java",
        """
        package game.parts;
        public class Block<T> {
          int weight = 1; public T label; protected String[] tags = {};
          public void fill(T label) { weight = 2; tags = new String[] {"t"}; this.label = label; }
          @Override public String toString() { return "" + weight + label + tags[0]; }
        }
        """);
    world(
        """
        int hp; public final long born; private String name; @Deprecated Secret secret;
        List<Secret> secrets = new ArrayList<>(); game.parts.Block<String> block; Pair pair;
        Risky risky;
        private static class Secret {}
        static class Risky { Risky() throws Exception {} }
        record Pair(int a, List<String> b) { Pair { b = List.copyOf(b); } }
        World() { born = 0; }
        public World(long born) throws Exception {
          this.born = born; hp = 3; name = "n"; secret = new Secret(); secrets.add(secret);
          block = new game.parts.Block<>(); block.fill("l"); pair = new Pair(4, List.of("b"));
          risky = new Risky();
        }
        @Override public String toString() {
          return "" + List.of(hp, born, name, secrets.contains(secret), block, pair, risky != null);
        }
        """);

    assertThat(derived())
        .contains("@direct(\"new\", \"hp\", \"secrets\", \"block\", \"pair\", \"risky\")")
        .contains("@java(\"game.parts.Block\") @direct @package(\"game.parts\")")
        .contains("@java(\"game.World.Pair\") @direct(\"new(...)\")")
        .contains("@java(\"game.World.Secret\")\n", "@java(\"game.World.Risky\")\n");
    try (URLClassLoader loader = build()) {
      Object world = loader.loadClass("game.World").getConstructor(long.class).newInstance(9);
      SaveFormat format = format(loader);
      assertThat(format.fromBytes(format.toBytes(world), world.getClass()))
          .hasToString("[3, 9, n, true, 2lt, Pair[a=4, b=[b]], true]");
    }
    assertThat(generated.resolve("game/Game_World_Binding.java"))
        .content()
        .contains("new World()", "object.hp = hp[row];", "object.secrets = cast(secrets[i]);")
        .doesNotContain("object.born", "object.name");
    assertThat(generated.resolve("game/parts/Game_Block_Binding.java")).exists();
  }

  @Test
  void aLaterRunKeepsTheClaimTrue() throws Exception {
    world("int a;");
    derived();
    world("int a, b;");
    assertThat(derived()).contains("@direct\n");
    world("int a, b; private int c;");
    assertThat(derived()).contains("@direct(\"new\", \"a\", \"b\")\n");
    world("int a, b, d; private int c;");
    assertThat(derived()).contains("@direct(\"new\", \"a\", \"b\", \"d\")\n");
  }

  @Test
  void aBindingThatIsOlderThanItsClassIsRefused() throws Exception {
    world("int hp;");
    derived();
    build().close();
    world("private int hp;");

    assertRefused("`hp` is not visible to game.Game_World_Binding");
  }

  @Test
  void aClaimThatCompilesToAnotherMeaningIsRefused() throws Exception {
    write(
        "World.java",
        """
        package game;
        public class World extends Base { static int hp; }
        class Base { int hp; }
        record Point(int x, int y) {}
        """);
    schema(
        """
        @java("game.World") @direct class World { hp: int32; }
        @java("game.Point") @direct("new(...)") struct Point { y: int32; x: int32; }
        """);
    compile();
    javac(List.of(), sources, generated);

    assertRefused("`hp` is hidden", "`new(...)` needs", "in the schema's order");
  }

  @Test
  void aClaimMustNameAMemberOfAnExistingType() throws Exception {
    schema("@java(\"game.A\") @direct(\"hq\") class A { hp: int32; } @direct class B {}");
    assertThatThrownBy(this::compile)
        .message()
        .contains("`@direct` stands for `hq`", "`B` is generated");
  }

  private void assertRefused(String... words) throws Exception {
    try (URLClassLoader loader = loader()) {
      SaveFormat format = format(loader);
      Object world = newWorld(loader);
      assertThatThrownBy(() -> format.toBytes(world))
          .isInstanceOf(BindingException.class)
          .hasMessageContainingAll(words);
    }
  }

  private void world(String members) throws IOException {
    write("World.java", "package game; import java.util.*; public class World {" + members + "}");
    javac(List.of(), sources);
  }

  private String derived() throws Exception {
    assertThat(derive().problems()).isEmpty();
    return schema();
  }
}
