package dev.savegraph.integration.bound;

import static dev.savegraph.integration.bound.Formats.copy;
import static dev.savegraph.integration.harness.GraphComparer.assertSameGraph;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.error.BindingException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.Reflection;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings({
  "UnusedVariable",
  "UnusedMethod",
  "UnusedNestedClass",
  "ClassCanBeStatic",
  "HidingField",
  "serial"
})
public class BoundTypesTest {
  @AutoClose private final Formats formats = new Formats(BoundTypesTest.class);

  private interface Named {}

  private enum Mood {
    calm,
    ANGRY {
      @Override
      public String toString() {
        return "!";
      }
    },
    DEBUG
  }

  private static final class Vector {
    float x;
    float y;
  }

  private static final class Money {
    private final long cents;

    Money(long cents) {
      this.cents = cents;
    }
  }

  private record Range(int low, Integer high) {}

  private static class Unlisted {
    private int id;
    private String note = "base";
  }

  private abstract static class Being extends Unlisted implements Named {
    private final String mName;
    private String note = "own";
    transient int scratch = 5;
    Object sprite = "new";

    Being(String name) {
      mName = name;
    }
  }

  private static final class Hero extends Being {
    private Mood mood = Mood.calm;
    private final Vector position = new Vector();
    private Money purse = new Money(0);
    private Range range = new Range(0, null);
    private Named friend;
    private Box<Hero> box;

    private Hero() {
      this(null);
    }

    Hero(String name) {
      super(name);
    }
  }

  private static final class Box<T extends Being> {
    T content;
    List<? extends T> others = new ArrayList<>();
  }

  @Test
  void bindsPrivateFinalInheritedAndRenamedMembers() throws SchemaException {
    SaveFormat format =
        formats.of(
            """
            #interface Named;
            @ignore("DEBUG") #enum Mood { ANGRY, @java("calm") CALM }
            #struct Vector { y: float32; x: float32; }
            #struct Money { cents: int64; }
            #struct Range { high: int32?; low: int32; }
            @ignore("sprite") #abstract class Being : Named {
              key id: int32; @java("mName") name: string;
              note: string; @java("Unlisted.note") baseNote: string;
            }
            #class Hero : Being {
              mood: Mood; position: Vector; purse: Money; range: Range; friend: Named?; box: Box?;
            }
            #class Box { content: Being; others: list<Hero>; }
            """);
    Hero ann = new Hero("Ann");
    Hero bob = new Hero("Bob");
    ((Unlisted) ann).id = 7;
    ((Unlisted) ann).note = "hidden";
    ann.mood = Mood.ANGRY;
    ann.position.x = -0.0f;
    ann.position.y = 2;
    ann.purse = new Money(Long.MIN_VALUE);
    ann.range = new Range(1, 9);
    ann.friend = bob;
    bob.friend = ann;
    ann.box = new Box<>();
    ann.box.content = ann;
    ann.box.others = new ArrayList<>(List.of(bob));
    ann.scratch = 6;

    Hero loaded = copy(format, ann);

    assertSameGraph(ann, loaded);
    assertThat(((Unlisted) loaded).note).isEqualTo("hidden");
    assertThat(loaded.scratch).isEqualTo(5);
  }

  private static class Base {
    int inherited;
  }

  private static final class Faulty extends Base {
    long count;
    Integer boxed;
    Set<String> names;
    List<Integer> numbers;
    String forgotten;
    Thread mesh;
  }

  private final class Inner {
    Object outer() {
      return formats;
    }
  }

  private static final class Bag extends HashSet<String> {}

  @Test
  void listsEveryFaultBeforeAFileIsTouched(@TempDir Path folder) throws SchemaException {
    SaveFormat format =
        formats.of(
            """
            @java("java.lang.Thread") extern Mesh = string;
            @java("no.such.Type") class Missing { }
            #enum Mood { calm, ANGRY, SAD }
            #class Inner { }
            #class Bag { }
            @initializes("cache") #class Money { cents: int64; }
            @ignore("gone") #class Faulty {
              count: int32; boxed: int32; names: list<string>; numbers: list<string>;
              absent: bool; mesh: Mesh;
            }
            """);
    Path file = folder.resolve("none.sav");

    assertThatThrownBy(() -> format.load(file, Faulty.class)).isInstanceOf(BindingException.class);
    assertThatThrownBy(() -> format.save(new Faulty(), file))
        .isInstanceOf(BindingException.class)
        .hasMessageContainingAll(
            "Missing is bound to no.such.Type, which is not on the class path",
            "has no constant `SAD`",
            "could not save `DEBUG`",
            "would not save `this$0`, its hidden outer instance",
            "would not save the items of its HashSet",
            "$Money) has no constructor that a load can call, and only a constructor sets cache",
            "Faulty.count is int32 in the schema, but long in Java",
            "write `int32?`",
            "java.util.Set cannot hold a list<string>",
            "Faulty.numbers is list<string> in the schema, but java.util.List<java.lang.Integer>",
            "has no instance field `absent`",
            "has no unsaved instance field `gone`",
            "would not save the field `forgotten`",
            "would not save the field `inherited` of",
            "the extern Mesh (java.lang.Thread) has no adapter");
    assertThat(folder).isEmptyDirectory();
  }

  public static class Actor {
    private int health;
    private Object luggage;
  }

  public enum Side {
    left,
    right
  }

  public record Spot(int x) {}

  @Test
  void mixesGeneratedAndExistingClasses() throws SchemaException {
    Program program =
        formats.build(
            """
            #enum Side { @java("left") LEFT, @java("right") RIGHT }
            #struct Spot { x: int32; }
            #class Actor { health: int32; luggage: any?; }
            class Guard : Actor { side: Side = RIGHT; post: Spot; wards: list<Actor>; }
            """);
    Actor guard = (Actor) program.create("Guard");
    Actor ward = new Actor();
    guard.health = 3;
    ward.luggage = guard;
    Reflection.set(guard, "post", new Spot(4));
    Reflection.set(guard, "wards", List.of(ward));

    assertThat(Reflection.get(guard, "side")).isEqualTo(Side.right);
    assertSameGraph(ward, copy(program.format(), ward));
    assertThatThrownBy(() -> program.format().toBytes(new Actor() {}))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageContaining("which the schema does not name");
  }

  @Test
  void theCompilerRefusesAnnotationsThatWouldDoNothing() {
    assertThatThrownBy(
            () ->
                formats.of(
                    """
                    #struct Spot { x: int32; }
                    @ignore("a") class Made { @copied b: bytes; at: list<Spot> = [{x: 1}]; }
                    #class Actor { @unmodifiable health: int32; }
                    """))
        .hasMessageContainingAll(
            "`@ignore` is for existing types",
            "`@copied` is for existing types",
            "cannot call the constructor of a struct with `@java`",
            "`@unmodifiable` needs a list");
  }
}
