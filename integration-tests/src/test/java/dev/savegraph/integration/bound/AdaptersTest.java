package dev.savegraph.integration.bound;

import static dev.savegraph.integration.bound.Formats.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.Adapter;
import dev.savegraph.SaveFormat;
import dev.savegraph.error.BindingException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class AdaptersTest {
  @AutoClose private static final Formats FORMATS = new Formats(AdaptersTest.class);
  private static SaveFormat bare;

  private final Map<String, Mesh> assets = new HashMap<>();

  private static final class Mesh {
    String path;

    Mesh(String path) {
      this.path = path;
    }
  }

  private static final class Colour {
    long rgba;

    Colour(long rgba) {
      this.rgba = rgba;
    }
  }

  private static class Array<T> implements Iterable<T> {
    final List<T> items = new ArrayList<>();

    void add(T item) {
      items.add(item);
    }

    @Override
    public Iterator<T> iterator() {
      return items.iterator();
    }
  }

  private static final class Table<K, V> {
    final Map<K, V> entries = new HashMap<>();
  }

  private static final class Sparks {
    Node owner;
    Sparks twin;
    String ownerName;

    SparkState state() {
      SparkState state = new SparkState();
      state.owner = owner;
      state.twin = twin;
      return state;
    }

    void restore(SparkState state) {
      owner = state.owner;
      twin = state.twin;
      ownerName = owner.name;
    }
  }

  private static final class SparkState {
    Node owner;
    Sparks twin;
  }

  private static final class Node {
    String name = "";
    Array<Node> children = new Array<>();
    Table<Node, TreeSet<String>> notes = new Table<>();
    Map<Mesh, Integer> uses = new LinkedHashMap<>();
    Mesh mesh;
    Colour colour;
    Sparks sparks;

    Node child(String name) {
      Node child = new Node();
      child.name = name;
      children.add(child);
      return child;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Node node && name.equals(node.name);
    }

    @Override
    public int hashCode() {
      return Objects.hash(name, children.items.size());
    }
  }

  @BeforeAll
  static void compile() throws SchemaException {
    bare =
        FORMATS.of(
            """
            #extern Mesh = string;
            #extern Colour = uint32;
            #extern Array<T> = list<T>;
            #extern Table<K, V> = map<K, V>;
            #extern Sparks = SparkState;
            #class SparkState { owner: Node; twin: Sparks?; }
            #class Node {
              name: string; notes: Table<Node, set<string>>; children: Array<Node>;
              uses: map<Mesh, int32>; mesh: Mesh?; colour: Colour?; sparks: Sparks?;
            }
            """);
  }

  private Mesh mesh(String path) {
    return assets.computeIfAbsent(path, Mesh::new);
  }

  private SaveFormat format() {
    Adapter<Table<Object, Object>, Map<Object, Object>> tables =
        Adapter.filled(table -> table.entries, Table::new, (t, map) -> t.entries.putAll(map));
    return bare.withAdapter(Mesh.class, Adapter.of(mesh -> mesh.path, this::mesh))
        .withAdapter(Colour.class, Adapter.of(colour -> colour.rgba, Colour::new))
        .withAdapter(Array.class, Adapter.ofItems(() -> new Array<Object>(), Array::add))
        .withAdapter(Table.class, tables)
        .withAdapter(Sparks.class, Adapter.filled(Sparks::state, Sparks::new, Sparks::restore));
  }

  @Test
  void valuesAndAssetsComeBackAlsoAsKeys() {
    Node root = new Node();
    root.mesh = mesh("tree.obj");
    root.child("a").mesh = root.mesh;
    root.colour = new Colour(0xFF80_00FFL);
    root.uses.put(root.mesh, 2);

    Node loaded = copy(format(), root);

    assertThat(loaded.mesh).isSameAs(root.mesh).isSameAs(loaded.children.items.get(0).mesh);
    assertThat(loaded.colour.rgba).isEqualTo(0xFF80_00FFL);
    assertThat(loaded.uses).isEqualTo(root.uses);
  }

  @Test
  void aContainerIsFilledOnlyWhenItsKeysCanBeHashed() {
    Node root = new Node();
    Node child = root.child("a");
    child.child("b");
    root.notes.entries.put(child, new TreeSet<>(List.of("y", "x")));
    root.notes.entries.put(root, new TreeSet<>());

    Node loaded = copy(format(), root);

    assertThat(loaded.notes.entries.get(loaded.children.items.get(0))).containsExactly("x", "y");
    assertThat(loaded.notes.entries.get(loaded)).isEmpty();
  }

  @Test
  void anObjectWithItsOwnSerializerKeepsIdentityAndCycles() {
    Node root = new Node();
    root.sparks = new Sparks();
    root.sparks.owner = root.child("a");
    root.sparks.owner.sparks = root.sparks;
    root.sparks.twin = root.sparks;

    Sparks loaded = copy(format(), root).sparks;

    assertThat(loaded).isSameAs(loaded.twin).isSameAs(loaded.owner.sparks);
    assertThat(loaded.ownerName).isEqualTo("a");
  }

  @Test
  void whatAnAdapterThrowsHasThePath() {
    Node root = new Node();
    root.child("a").mesh = mesh("lost.obj");
    byte[] bytes = format().toBytes(root);
    SaveFormat broken =
        format().withAdapter(Mesh.class, Adapter.<Mesh, String>of(m -> fail(), p -> mesh(fail())));

    for (Runnable use : List.<Runnable>of(() -> broken.toBytes(root), () -> broken.read(bytes))) {
      assertThatThrownBy(use::run)
          .isInstanceOf(InvalidGraphException.class)
          .hasMessageStartingWith("Node.children[0].mesh failed in the adapter of Mesh")
          .hasRootCauseMessage("no such asset");
    }
  }

  private static String fail() {
    throw new IllegalStateException("no such asset");
  }

  @Test
  void sharedValuesComeBackAsOneAndWhatWouldNotIsRefused() {
    Node colours = new Node();
    colours.colour = new Colour(1);
    colours.child("a").colour = colours.colour;
    Node arrays = new Node();
    arrays.child("a").children = arrays.children;
    Node subclass = new Node();
    subclass.children = new Array<>() {};
    Node keys = new Node();
    keys.uses.put(new Mesh("same"), 1);
    keys.uses.put(new Mesh("same"), 2);

    Node loaded = Formats.copy(format(), colours);
    assertThat(loaded.children.iterator().next().colour).isSameAs(loaded.colour);
    loaded = Formats.copy(format(), arrays);
    assertThat(loaded.children.iterator().next().children == loaded.children).isTrue();
    assertThatThrownBy(() -> format().toBytes(subclass)).hasMessageContaining("but Array is");
    assertThatThrownBy(() -> format().toBytes(keys))
        .hasMessageStartingWith("Node.uses has two keys that the adapter of Mesh stores as one");
  }

  @Test
  void missingAndUnfitAdaptersAreListedTogether() {
    SaveFormat format =
        bare.withAdapter(Sparks.class, Adapter.of(Sparks::state, state -> new Sparks()));

    assertThatThrownBy(() -> format.read(new byte[0]))
        .isInstanceOf(BindingException.class)
        .hasMessageContainingAll("extern Mesh", "extern Table", "or `Adapter.filled`");
  }
}
