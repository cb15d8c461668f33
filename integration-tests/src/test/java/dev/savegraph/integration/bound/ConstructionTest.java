package dev.savegraph.integration.bound;

import static dev.savegraph.integration.bound.Formats.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableSet;
import dev.savegraph.Adapter;
import dev.savegraph.AfterLoad;
import dev.savegraph.LoadContext;
import dev.savegraph.RoundTrip;
import dev.savegraph.SaveFormat;
import dev.savegraph.error.LimitException;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.objenesis.ObjenesisStd;

/** What constructors, factories and adapters contribute to a load. */
@SuppressWarnings({"JdkObsolete", "UnusedVariable", "serial"})
class ConstructionTest {
  @AutoClose private final Formats formats = new Formats(ConstructionTest.class);

  private static final class Hero {
    String name;
    int lives = 3;
    int gold = 5;
    List<String> perks = new ArrayList<>();
    List<String> scars;
  }

  @Test
  void aFieldThatASaveLacksKeepsWhatTheClassGivesIt() throws SchemaException {
    Hero hero = new Hero();
    hero.name = "Ann";
    hero.lives = 1;
    byte[] old =
        formats
            .of("@ignore(\"lives\", \"gold\", \"perks\", \"scars\") #class Hero { name: string; }")
            .toBytes(hero);
    SaveFormat format =
        formats.of(
            "#class Hero { name: string; lives: int32; gold: int32 = 9; perks: list<string>?; scars: list<string>; }");

    Hero loaded = format.fromBytes(old, Hero.class);

    assertThat(List.of(loaded.name, loaded.lives, loaded.gold, loaded.perks, loaded.scars))
        .containsExactly("Ann", 3, 9, List.of(), List.of());
  }

  @Test
  void soItDoesAfterAMigrationThatDoesNotSetIt() throws SchemaException {
    try (Workspace workspace = new Workspace()) {
      String head =
          "schema Game version %d; package game; @java(\"" + Hero.class.getName() + "\") ";
      byte[] old =
          workspace
              .build(
                  head.formatted(1)
                      + "@ignore(\"lives\", \"gold\", \"perks\", \"scars\") class Hero { name: string?; }")
              .format()
              .toBytes(new Hero());
      SaveFormat format =
          workspace
              .build(
                  head.formatted(2)
                      + "@ignore(\"scars\") class Hero { name: string?; lives: int32; gold: int32; perks: list<string>?; }")
              .format()
              .withMigration(1, graph -> graph.root().set("gold", 0));

      Hero loaded = format.fromBytes(old, Hero.class);

      assertThat(Arrays.asList(loaded.lives, loaded.gold, loaded.perks))
          .containsExactly(3, 0, List.of());
    }
  }

  private static final class Texture {
    static final Texture WHITE = new Texture("white");
    String path;

    Texture(String path) {
      this.path = path;
    }
  }

  private static final class Skins {
    List<Texture> all = new ArrayList<>();
  }

  @Test
  void anAdapterThatInternsOnlySomeValuesStillKeepsAllSharing() throws SchemaException {
    SaveFormat format =
        formats
            .of("#extern Texture = string; #class Skins { all: list<Texture>; }")
            .withAdapter(
                Texture.class,
                Adapter.of(
                    it -> it.path,
                    (String path) -> path.equals("white") ? Texture.WHITE : new Texture(path)));
    Skins skins = new Skins();
    Texture grass = new Texture("grass");
    Collections.addAll(skins.all, Texture.WHITE, Texture.WHITE, grass, grass, new Texture("grass"));

    List<Texture> all = copy(format, skins).all;

    assertThat(all.get(1)).isSameAs(Texture.WHITE);
    assertThat(all.get(3)).isSameAs(all.get(2)).isNotSameAs(all.get(4));
  }

  private static final class Ranking {
    Set<String> names;

    Ranking(Comparator<String> order) {
      names = new TreeSet<>(order);
    }

    Ranking(boolean isByLength) {
      this(isByLength ? Comparator.comparing(String::length) : (a, b) -> a.compareTo(b));
    }
  }

  @Test
  void aFactoryCannotChangeAnOrder() throws SchemaException {
    SaveFormat format = formats.of("#class Ranking { @refilled names: set<string>; }");
    SaveFormat bare =
        format.withFactory(Ranking.class, stored -> new ObjenesisStd().newInstance(Ranking.class));
    SaveFormat dummy = format.withFactory(Ranking.class, stored -> new Ranking(false));
    Ranking named = new Ranking(Comparator.reverseOrder());
    Ranking byLambda = new Ranking(true);
    Stream.of(named, byLambda).forEach(it -> Collections.addAll(it.names, "aa", "b"));

    assertThat(copy(bare, named).names).containsExactly("b", "aa");
    assertThat(copy(dummy, named).names).containsExactly("b", "aa");
    assertThatThrownBy(() -> dummy.toBytes(byLambda))
        .hasMessageStartingWith("Ranking.names has a comparator that is a lambda");
    SaveFormat faithful = format.withFactory(Ranking.class, stored -> new Ranking(true));
    assertThat(copy(faithful, byLambda).names).containsExactly("b", "aa");
    assertThatThrownBy(() -> dummy.read(faithful.toBytes(byLambda)))
        .hasMessageStartingWith("Ranking.names is sorted otherwise");
  }

  private static final class Shelves {
    List<String> list = new LinkedList<>();
    Map<String, Integer> recent = new LinkedHashMap<>(4, 0.75f, true);
    HashMap<Integer, Integer> roomy = new HashMap<>(256);
    transient Object bound = new Object();
  }

  @Test
  void aPlainCollectionDoesNotBecomeTheKindThatTheConstructorMakes() throws SchemaException {
    SaveFormat format =
        formats.of(
            "#class Shelves { list: list<string>; recent: map<string, int32>; roomy: map<int32, int32>; }");
    Shelves saved = new Shelves();
    saved.list = new ArrayList<>(List.of("a"));
    saved.recent = new LinkedHashMap<>();
    saved.recent.put("a", 1);
    saved.recent.put("b", 2);
    saved.roomy = new HashMap<>();
    saved.roomy.putAll(Map.of(2, 0, 17, 0));

    Shelves loaded = copy(format, saved);

    assertThat(loaded.list).isExactlyInstanceOf(ArrayList.class);
    assertThat(loaded.recent.get("a")).isEqualTo(1);
    assertThat(loaded.recent.keySet()).containsExactly("a", "b");
    assertThat(loaded.roomy.keySet()).containsExactly(17, 2);
  }

  private static final class Bank {
    static final Bank ONLY = new Bank();
    final List<String> log = new ArrayList<>();
    final int[] coins = new int[1];
    final AtomicInteger visits = new AtomicInteger();
    final Hero clerk = new Hero();
    int gold;

    void book(int amount) {
      log.add("+" + amount);
      visits.set(amount);
      coins[0] = amount;
      clerk.gold = amount;
      gold = amount;
    }
  }

  private static final class Heist implements AfterLoad {
    Bank bank = Bank.ONLY;

    @Override
    public void afterLoad(LoadContext context) {
      throw new IllegalStateException("the bank had " + bank.gold);
    }
  }

  @Test
  void aLoadThatFailsLeavesConstantsAsTheyWere() throws SchemaException {
    SaveFormat format =
        formats.of(
            """
            @java("java.util.concurrent.atomic.AtomicInteger") extern Count = int32;
            @ignore("name", "lives", "perks", "scars") #class Hero { gold: int32; }
            #class Bank { log: list<string>; coins: array<int32>; visits: Count; clerk: Hero; gold: int32; }
            #class Heist { bank: Bank; }
            """);
    Bank bank = Bank.ONLY;
    bank.book(1);
    byte[] bytes = format.toBytes(new Heist());
    bank.book(2);

    assertThatThrownBy(() -> format.read(bytes)).hasMessageContaining("the bank had 1");

    assertThat(List.of(bank.gold, bank.coins[0], bank.visits.get(), bank.clerk.gold))
        .containsOnly(2);
    assertThat(bank.log).containsExactly("+1", "+2");
  }

  private static final class Buffer implements Serializable {
    int length;
    transient long[] cells;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      cells = new long[length];
    }
  }

  @Test
  void whatReadObjectAllocatesCountsAgainstTheMemoryLimit() throws SchemaException {
    SaveFormat format =
        formats.of("@serialized #class Buffer { length: int32; }").withMemoryLimit(1 << 20);
    List<Buffer> buffers = Stream.generate(Buffer::new).limit(100).toList();
    buffers.forEach(it -> it.length = 1000);
    assertThat((List<?>) format.fromBytes(format.toBytes(buffers), List.class)).hasSize(100);

    for (int length : new int[] {100_000, Integer.MAX_VALUE}) {
      buffers.forEach(it -> it.length = length);
      byte[] bytes = format.toBytes(buffers);
      assertThatThrownBy(() -> format.read(bytes)).isInstanceOf(LimitException.class);
    }
  }

  private static final class Gem {
    String name;
    ImmutableSet<Gem> set;

    @Override
    public boolean equals(Object other) {
      return other instanceof Gem gem && Objects.equals(name, gem.name);
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(name);
    }
  }

  @Test
  @SuppressWarnings({"unchecked", "rawtypes"})
  void anAdapterBuildsAnImmutableValueAfterItsItems() throws SchemaException {
    SaveFormat format =
        formats
            .of(
                "@java(\"com.google.common.collect.ImmutableSet\") extern Fixed<T> = set<T>; #class Gem { name: string; set: Fixed<Gem>?; }")
            .withAdapter(
                ImmutableSet.class,
                Adapter.built(
                    (ImmutableSet set) -> (Set) set, (Set items) -> ImmutableSet.copyOf(items)));
    List<Gem> gems =
        Stream.of("jet", "opal", "ruby")
            .map(
                name -> {
                  Gem gem = new Gem();
                  gem.name = name;
                  return gem;
                })
            .toList();
    gems.get(0).set = ImmutableSet.copyOf(gems);

    Gem loaded = copy(format, gems.get(0));

    assertThat(loaded.set).containsExactlyElementsOf(gems);
    assertThat(gems).allMatch(loaded.set::contains);
  }

  private static class Ring {
    Object[] slots = new Object[4];
    int size;
  }

  private static final class NamedRing extends Ring {
    String name;
  }

  private static final Adapter<Ring, List<Object>> RING =
      Adapter.filled(
          ring -> new ArrayList<>(Arrays.asList(ring.slots).subList(0, ring.size)),
          Ring::new,
          (ring, items) -> {
            ring.size = items.size();
            items.toArray(ring.slots);
          });

  @Test
  void anAdapterThatTheSchemaNamesServesAClassAndItsSubclasses() throws SchemaException {
    SaveFormat format =
        formats.of(
            "@adapter(\""
                + getClass().getName()
                + ".RING\") #class Ring {} #class NamedRing : Ring { name: string; }");
    NamedRing ring = new NamedRing();
    ring.name = "outer";
    ring.slots[ring.size++] = ring;
    ring.slots[ring.size++] = new Ring();

    RoundTrip.assertExact(format, ring);
  }

  private static final class Knot implements Serializable {
    transient Knot next;

    private Object writeReplace() {
      return new Proxy(next);
    }

    private record Proxy(Knot next) implements Serializable {
      private Object readResolve() {
        Knot knot = new Knot();
        knot.next = next;
        return knot;
      }
    }
  }

  @Test
  void replacedObjectsLoadInAChainAndAreRefusedInACircle() throws SchemaException {
    SaveFormat format =
        formats.of(
            "@serialized #class Knot {} @serialized @java(\""
                + Knot.Proxy.class.getName()
                + "\") class Proxy { next: Knot?; }");
    Knot last = new Knot();
    Knot first = last;
    for (int i = 0; i < 20_000; i++) {
      Knot knot = new Knot();
      knot.next = first;
      first = knot;
    }
    assertThat(Stream.iterate(copy(format, first), Objects::nonNull, knot -> knot.next).count())
        .isEqualTo(20_001);

    last.next = last;

    assertThatThrownBy(() -> format.toBytes(last)).hasMessageContaining("`writeReplace`");
  }

  private static final class Counted {
    static int made;
    int id = ++made;
    IntSupplier twice = () -> 2 * id;
  }

  @Test
  void aSaveThatSamplesAConstructorLeavesItsCountersAlone() throws SchemaException {
    SaveFormat format = formats.of("#class Counted { id: int32; twice: any?; }");
    Counted counted = new Counted();
    int made = Counted.made;

    byte[] bytes = format.toBytes(counted);

    assertThat(Counted.made).isEqualTo(made);
    assertThat(format.fromBytes(bytes, Counted.class).twice.getAsInt()).isEqualTo(2 * counted.id);
    counted.twice = new Counted().twice;
    assertThatThrownBy(() -> format.toBytes(counted))
        .hasMessageStartingWith("Counted.twice is a lambda");
  }
}
