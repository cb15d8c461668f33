package dev.savegraph.integration.fuzz;

import dev.savegraph.integration.harness.Dice;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.file.Descriptors;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.file.SaveWriter;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.type.ClassDef;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.Deflater;

/** Makes one small change to a valid save, at a level that the checks before it let through. */
final class Mutator {
  private static final Pattern WORD = Pattern.compile("\\w+|.", Pattern.DOTALL);
  private static final List<String> WORDS =
      List.of(
          "",
          "?",
          " ",
          "\n",
          "\r",
          "0",
          "1",
          "063",
          "16001",
          "65535",
          "65536",
          "-1",
          "é",
          "+",
          "$",
          "$$",
          ":",
          "Magic:",
          "Other:",
          " key",
          " abstract",
          " base=Hero",
          " is=Task",
          " is=Hero",
          " was=Old",
          " default=null",
          " default=[[]]",
          "list",
          "queue",
          "set",
          "array",
          "weak",
          "link",
          "crossref",
          "any",
          "string",
          "bytes",
          "bool",
          "char",
          "uint32",
          "float32",
          "interface",
          "A".repeat(128),
          "A".repeat(129));

  private final Dice dice;
  private final byte[] save;
  private final SaveFile file;
  private final ColumnGraph graph;
  private String descriptors;

  private Mutator(byte[] save, Dice dice) {
    this.save = save;
    this.dice = dice;
    file = new SaveFile(save);
    graph = file.graph(Descriptors.of(file), budget());
    descriptors = file.descriptorText();
  }

  /** {@code save} is plain. */
  static byte[] mutate(byte[] save, Dice dice) {
    return new Mutator(save, dice).mutate();
  }

  private byte[] mutate() {
    switch (dice.below(10)) {
      case 0, 1, 2 -> changeCell();
      case 3 -> changeOutsider();
      case 4, 5 -> changeWord();
      case 6 -> changeLine();
      case 7 -> {
        return Envelope.resealed(
            changeNumber(write(dice.oneIn(2)), dice.oneIn(2) ? 100 : save.length));
      }
      default -> {
        return changeGraphBuffer();
      }
    }
    return write(dice.oneIn(4));
  }

  private void changeCell() {
    Element element =
        dice.pick(
            List.of(
                Element.ID,
                Element.ID,
                Element.STRING,
                Element.END,
                dice.pick(List.of(Element.values()))));
    List<VectorColumn> vectors = new ArrayList<>();
    for (Column column : graph.columns()) {
      column.collect(element, vectors);
    }
    vectors.removeIf(vector -> vector.rows() == 0);
    if (vectors.isEmpty()) {
      return;
    }
    VectorColumn vector = dice.pick(vectors);
    int row = dice.below(vector.rows());
    int other = dice.below(vector.rows());
    if (vector.array() instanceof double[] reals) {
      reals[other] = Double.NaN;
      reals[row] = Double.longBitsToDouble(0x7FF8000000000001L);
    } else if (vector.array() instanceof float[] reals) {
      reals[other] = Float.NaN;
      reals[row] = Float.intBitsToFloat(0x7FC00001);
    } else if (vector.array() instanceof char[] numbers) {
      numbers[row] = (char) dice.below(5);
    } else if (vector.array() instanceof int[] values && !dice.oneIn(3)) {
      int limit =
          element == Element.ID
              ? graph.objectCount() + graph.outside().size()
              : graph.strings().length;
      values[row] = dice.oneIn(2) ? dice.below(limit + 2) : near(values[row]);
    } else {
      System.arraycopy(vector.array(), other, vector.array(), row, 1);
    }
  }

  private void changeOutsider() {
    List<ClassDef> classes = new ArrayList<>();
    graph.classes().forEach(range -> classes.add(range.type()));
    if (!graph.outside().isEmpty() && !classes.isEmpty()) {
      int row = dice.below(graph.outside().size());
      OutsideTarget old = graph.outside().get(row);
      Object key = dice.oneIn(2) ? dice.pick(graph.outside()).key() : (Object) (long) near(1);
      graph
          .outside()
          .set(
              row,
              dice.oneIn(2)
                  ? new OutsideTarget(old.type(), key)
                  : new OutsideTarget(dice.pick(classes), old.key()));
    }
  }

  private void changeWord() {
    List<MatchResult> words = WORD.matcher(descriptors).results().toList();
    if (!words.isEmpty()) {
      MatchResult word = dice.pick(words);
      String other = dice.oneIn(2) ? dice.pick(WORDS) : dice.pick(words).group();
      descriptors =
          descriptors.substring(0, word.start())
              + other
              + descriptors.substring(dice.oneIn(3) ? word.start() : word.end());
    }
  }

  /**
   * Drops, repeats or moves a line, or gives it the last word of another, which is often a type.
   */
  private void changeLine() {
    List<String> lines = new ArrayList<>(descriptors.lines().toList());
    if (!lines.isEmpty()) {
      String line = dice.pick(lines);
      String other = dice.pick(lines);
      lines.remove(line);
      String retyped =
          line.substring(0, line.lastIndexOf(' ')) + other.substring(other.lastIndexOf(' '));
      lines.addAll(
          dice.below(lines.size() + 1),
          dice.pick(
              List.of(
                  List.of(),
                  List.of(line),
                  List.of(line, line),
                  List.of(retyped),
                  List.of(retyped))));
      descriptors = Crafted.lines(lines.size(), lines::get);
    }
  }

  private byte[] changeGraphBuffer() {
    if (file.format() > 1) {
      // An envelope has no add-ons, so the file is changed where it lies: in its head, or anywhere.
      return Envelope.resealed(changeNumber(save.clone(), dice.oneIn(2) ? 300 : save.length));
    }
    byte[] buffer = changeNumber(Envelope.graphBuffer(save), Integer.MAX_VALUE);
    byte[] data = Envelope.deflate(buffer, Deflater.BEST_SPEED, true);
    return Envelope.packed(file.schemaName(), file.version(), descriptors, data, buffer.length);
  }

  /** Offsets, lengths and the entries of vtables are aligned numbers of 4 or 2 bytes. */
  private byte[] changeNumber(byte[] bytes, int before) {
    ByteBuffer numbers = Envelope.numbers(bytes);
    int at = 4 * dice.below(Math.min(before, bytes.length) / 4);
    if (dice.oneIn(2)) {
      numbers.putInt(at, near(numbers.getInt(at)));
    } else {
      at += 2 * dice.below(2);
      numbers.putChar(at, (char) near(numbers.getChar(at)));
    }
    return bytes;
  }

  private int near(int value) {
    return dice.pick(
        List.of(
            0,
            1,
            -1,
            value + 1,
            value - 1,
            value + 2,
            value + 4,
            value - 4,
            2 * value,
            Integer.MAX_VALUE,
            Integer.MIN_VALUE));
  }

  private byte[] write(boolean packed) {
    return packed
        ? SaveWriter.write(graph, descriptors, file.summary(), List.of(), true, budget().room())
        : SaveWriter.write(graph, descriptors, file.summary(), List.of(), false, budget().room());
  }

  private static Budget budget() {
    return new Budget(Budget.DEFAULT_LIMIT);
  }
}
