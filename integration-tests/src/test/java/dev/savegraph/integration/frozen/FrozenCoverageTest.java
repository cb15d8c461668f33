package dev.savegraph.integration.frozen;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.flatbuffers.Table;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.extern.JdkValues;
import dev.savegraph.internal.file.Descriptors;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.internal.reflect.jdk.FixedCollection;
import dev.savegraph.internal.reflect.jdk.View;
import dev.savegraph.internal.reflect.jdk.Wrapper;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Type;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * The frozen files meet every feature. Where the code lists the features, that list counts, so a
 * new one fails here until a release freezes a file that has it.
 */
class FrozenCoverageTest {
  private static final List<Stock> ROOTS = new ArrayList<>();
  private static final List<SaveFile> FILES = new ArrayList<>();
  private static final List<ColumnGraph> GRAPHS = new ArrayList<>();

  @BeforeAll
  static void readAll() throws IOException {
    for (Frozen release : Frozen.releases()) {
      for (Path path : Frozen.savesOf(release.folder().resolve("saves"))) {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(path)).order(LITTLE_ENDIAN);
        SaveFile file = new SaveFile(bytes.array());
        ROOTS.add(new Stock(bytes.getInt(0), bytes));
        FILES.add(file);
        GRAPHS.add(file.graph(Descriptors.of(file), Budget.withinHeap()));
      }
    }
  }

  @Test
  void everyEnvelope() {
    assertThat(FILES)
        .map(file -> (file.isSealed() ? "sealed" : "unsealed") + (file.isPacked() ? " packed" : ""))
        .contains("sealed", "sealed packed", "unsealed", "unsealed packed");
  }

  @Test
  void everyFieldOfTheRootAndTheGraph() {
    int unknown = 100;
    for (int id : new int[] {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, unknown}) {
      assertThat(ROOTS).as("Save field %s", id).anyMatch(root -> root.has(id));
    }
    List<Stock> graphs = ROOTS.stream().filter(r -> r.has(6)).map(r -> r.table(6)).toList();
    for (int id : new int[] {0, 1, 2, 3, 4, 5, 6, 4 + 40_000 / 64}) {
      assertThat(graphs).as("Graph field %s", id).anyMatch(graph -> graph.has(id));
    }
  }

  @Test
  void everyWidthOfARunWithEveryFilter() {
    Set<String> met = new HashSet<>();
    for (Stock root : ROOTS) {
      int[] runs = root.has(7) ? root.table(7).ints(1) : new int[0];
      for (int i = 0; i < runs.length; i += 4) {
        if (runs[i + 2] > 1) {
          met.add(runs[i + 1] + "/" + runs[i + 3]);
        }
      }
    }
    assertThat(met).contains("1/0", "1/1", "2/0", "2/1", "4/0", "4/1", "8/0", "8/1");
  }

  @Test
  void everyElement() {
    for (Element element : Element.values()) {
      assertThat(GRAPHS.stream().flatMap(graph -> graph.vectors(element).stream()))
          .as("%s", element)
          .anyMatch(vector -> vector.rows() > 0);
    }
  }

  @Test
  void everyBox() {
    assertThat(GRAPHS.stream().flatMap(graph -> graph.classes().stream()).map(ClassRange::type))
        .filteredOn(Boxes::isBox)
        .containsAll(Boxes.BUILT_IN)
        .map(FrozenCoverageTest::boxed)
        .hasAtLeastOneElementOfType(Type.Struct.class)
        .hasAtLeastOneElementOfType(Type.Enumeration.class);
  }

  @Test
  void bothKindsOfOutsideKey() {
    assertThat(GRAPHS.stream().flatMap(graph -> graph.outside().stream()).map(each -> each.key()))
        .hasAtLeastOneElementOfType(Long.class)
        .hasAtLeastOneElementOfType(String.class);
  }

  @Test
  void everyWordOfTheDescriptors() {
    List<String> lines = FILES.stream().flatMap(file -> file.descriptorText().lines()).toList();
    assertHasTheSharedWords(lines);
    assertHas(lines, " default=\"", " default=\\[", " default=.*null", " default=.*\\\\u");
    assertHas(lines, "^class \\w+:", "^struct \\w+:", "^enum \\w+:", "^field \\w+\\.\\w+:\\w+ \\+");
    assertHas(lines, "^field \\w+:\\w+\\.\\w+:", "\\.\\$\\w+ \\+");
    for (String side : List.of("held", "constant", "data", "dataNote", "absent")) {
      assertHas(lines, "\\.\\$\\$" + side + " ");
    }
  }

  @Test
  void everyWordOfALock() throws IOException {
    List<String> lines = new ArrayList<>();
    for (Path schema : FrozenLocksTest.schemas()) {
      lines.addAll(FrozenLocksTest.lockOf(schema).lines().toList());
    }
    for (Frozen release : Frozen.releases()) {
      for (Path addOn : release.addOns()) {
        lines.addAll(FrozenLocksTest.lockOf(addOn).lines().toList());
      }
    }
    assertHasTheSharedWords(lines);
    assertHas(lines, "^format 2$", "^history since ", "^field .* default=", "^field \\w+:");
    assertHas(lines, "^step \\d+@", "^step .* was=", "^step .* after=", "^step .* with=");
    assertHas(lines, "^before \\S+ no ", "^before \\S+ field ", "^after \\S+ field ");
    assertHas(lines, "^#", "^schema \\w+ version ", "^end$", " was=\\w+,", "^removed .* to=");
    for (String word : List.of("class", "struct", "enum", "interface", "field", "constant")) {
      assertHas(lines, "^" + word + " .* was=");
    }
    assertHas(lines, "^removed \\w+$", "^removed \\w+ was=", "^retired \\w+ ");
    assertHas(lines, "^removed \\w+\\.\\w+$", "^removed \\w+\\.\\w+ was=", "^retired \\w+\\.");
  }

  @Test
  void everyStandardExtern() throws Exception {
    Pattern extern = Pattern.compile("@java\\(\"(java\\.[\\w.]+)\"\\) extern \\S+ = (\\w+)");
    Type list = new Type.Sequence(Type.Sequence.Kind.LIST, Type.Builtin.STRING);
    List<Object> met = new ArrayList<>();
    for (Path schema : FrozenLocksTest.schemas()) {
      var line = extern.matcher(Files.readString(schema.resolve("frozen.save")));
      while (line.find()) {
        String stored = line.group(2).toUpperCase(Locale.ROOT);
        Type type =
            switch (stored) {
              case "LIST" -> list;
              case "INT64" -> Type.Scalar.INT64;
              default -> Type.Builtin.valueOf(stored);
            };
        met.add(JdkValues.find(Class.forName(line.group(1)), type));
      }
    }
    for (Note note : notes()) {
      JdkValues.Entry named = note.is(Note.EXTERN) ? JdkValues.named(note.text(0)) : null;
      met.add(named == null ? null : named.adapter());
    }
    var all = JdkValues.class.getDeclaredField("ALL");
    all.setAccessible(true);
    // A value never has just an abstract class, whose entry stores it as that of its own class
    // does.
    assertThat((List<?>) all.get(null))
        .map(JdkValues.Entry.class::cast)
        .filteredOn(entry -> !entry.className().matches(".*(2D|\\.Calendar)"))
        .allSatisfy(entry -> assertThat(met).as(entry.className()).contains(entry.adapter()));
  }

  @Test
  void everyWordOfTheNotes() throws IllegalAccessException {
    List<String> words = new ArrayList<>(List.of("accessOrder", "savedOrder", "reversed"));
    words.addAll(List.of("naturalOrder", "reverseOrder", "caseInsensitiveOrder"));
    Stream.of(CollectionKind.values()).forEach(each -> words.add(each.word));
    Stream.of(FixedCollection.values()).forEach(each -> words.add(each.word));
    Stream.of(Wrapper.values()).forEach(each -> words.add(each.word));
    Stream.of(View.values()).forEach(each -> words.add(each.word));
    for (var constant : Note.class.getFields()) {
      if (Modifier.isStatic(constant.getModifiers())
          && constant.get(null) instanceof String word
          && word.matches("\\w+")) { // Not the name of a side field, or a message.
        words.add(word);
      }
    }

    assertThat(notes()).map(note -> note.word).containsAll(words);
  }

  /** Each note in a side field, and each part of one. */
  private static List<Note> notes() {
    List<Note> notes = new ArrayList<>();
    for (ColumnGraph graph : GRAPHS) {
      for (ClassRange range : graph.classes()) {
        for (int i = 0; i < range.columns().length; i++) {
          if (range.type().fields().get(i).name().matches("\\$\\w+|\\$\\$dataNote")) {
            IntStream.of(((VectorColumn) range.columns()[i]).ints())
                .limit(range.count())
                .filter(index -> index != 0)
                .forEach(index -> notes.add(Note.parse(graph.strings()[index])));
          }
        }
      }
    }
    for (int i = 0; i < notes.size(); i++) {
      notes.addAll(notes.get(i).parts());
    }
    return notes;
  }

  private static void assertHasTheSharedWords(List<String> lines) {
    assertHas(lines, "^class ", "^struct ", "^enum ", "^field ", "^constant ");
    assertHas(lines, " abstract", " base=", " is=\\w+,", " key", "\\?", "map<");
    Stream.<Enum<?>[]>of(
            Type.Scalar.values(),
            Type.Builtin.values(),
            Type.Sequence.Kind.values(),
            Type.Reference.Kind.values())
        .flatMap(Stream::of)
        .filter(kind -> kind != Type.Reference.Kind.STRONG)
        .map(kind -> "^field \\S+ \\d+ \\S*\\b" + kind.name().toLowerCase(Locale.ROOT) + "\\b")
        .forEach(pattern -> assertHas(lines, pattern));
  }

  private static void assertHas(List<String> lines, String... patterns) {
    for (String pattern : patterns) {
      assertThat(lines.stream().anyMatch(Pattern.compile(pattern).asPredicate()))
          .as("a line with /%s/", pattern)
          .isTrue();
    }
  }

  private static Type boxed(ClassDef box) {
    return box.fields().get(0).type();
  }

  /** A table as the FlatBuffers library sees it. */
  private static final class Stock extends Table {
    Stock(int position, ByteBuffer bytes) {
      __reset(position, bytes);
    }

    boolean has(int id) {
      return offset(id) != 0;
    }

    Stock table(int id) {
      return new Stock(__indirect(bb_pos + offset(id)), bb);
    }

    int[] ints(int id) {
      return IntStream.range(0, has(id) ? __vector_len(offset(id)) : 0)
          .map(i -> bb.getInt(__vector(offset(id)) + 4 * i))
          .toArray();
    }

    private int offset(int id) {
      return __offset(4 + 2 * id);
    }
  }
}
