package dev.savegraph.schema.lock;

import dev.savegraph.internal.history.StepDifference;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A line of a lock about a type or a member, as far as sorting and mending need to know it: {@code
 * KEYWORD TYPE[.MEMBER] [NUMBER] ...}. {@link SchemaText} reads the rest.
 *
 * @param position its number in the file, from 1
 */
record LockLine(int position, List<String> words) {
  private static final Pattern SPACE = Pattern.compile("\\s+");
  private static final Pattern NAME = Pattern.compile("[\\w:]+");
  private static final Pattern SUBJECT = Pattern.compile("[\\w:]+(\\.\\w+)?");
  private static final Pattern NUMBER = Pattern.compile("[0-9]{1,5}");
  private static final Set<String> KEYWORDS =
      Set.of("class", "struct", "enum", "interface", "field", "constant", "removed", "retired");

  LockLine(int position, String text) {
    this(position, List.of(SPACE.split(text, -1)));
  }

  /** The old line of a difference, or {@code no SUBJECT}. */
  static LockLine of(StepDifference difference) {
    String line = difference.line();
    return new LockLine(0, line == null ? "no " + difference.subject() : line);
  }

  boolean isWellFormed() {
    return words.size() > 1
        && KEYWORDS.contains(words.get(0))
        && SUBJECT.matcher(subject()).matches()
        && (is("removed") || (words.size() > 2 && NUMBER.matcher(words.get(2)).matches()))
        && (!is("retired") || words.size() == 3);
  }

  boolean is(String keyword) {
    return words.get(0).equals(keyword);
  }

  String text() {
    return String.join(" ", words);
  }

  /** {@code Type} or {@code Type.member}. */
  String subject() {
    return words.get(1);
  }

  String type() {
    int dot = subject().indexOf('.');
    return dot < 0 ? subject() : subject().substring(0, dot);
  }

  /** Empty in the line of a type. */
  String member() {
    return subject().substring(Math.min(subject().length(), type().length() + 1));
  }

  /** The type among whose members this is; empty in the line of a type. */
  String owner() {
    return member().isEmpty() ? "" : type();
  }

  String name() {
    return member().isEmpty() ? type() : member();
  }

  List<String> formerNames() {
    return words.stream()
        .filter(word -> word.startsWith("was="))
        .flatMap(word -> Stream.of(word.substring("was=".length()).split(",", -1)))
        .toList();
  }

  int number() {
    return Integer.parseInt(words.get(2));
  }

  /** The words that a migration can tell apart: not the number, the former names or their order. */
  List<String> meaning() {
    return IntStream.range(0, words.size())
        .filter(i -> (i != 2 || is("removed")) && !words.get(i).startsWith("was="))
        .mapToObj(i -> words.get(i).startsWith("is=") ? sortedNames(words.get(i)) : words.get(i))
        .toList();
  }

  private static String sortedNames(String word) {
    return Stream.of(word.split("[=,]", -1)).sorted().toList().toString();
  }

  /**
   * This field of a lock without defaults, with the default that the field has now. If it is gone
   * or has another type, the default is {@code null}, which stands for one that is not known.
   */
  LockLine withDefaultOf(@Nullable LockLine now) {
    boolean isAlike = now != null && now.is("field") && now.words.get(3).equals(words.get(3));
    String last = now != null && isAlike ? now.words.get(now.words.size() - 1) : "default=null";
    return last.startsWith("default=") ? new LockLine(position, text() + " " + last) : this;
  }

  LockLine withSubject(String subject) {
    List<String> changed = new ArrayList<>(words);
    changed.set(1, subject);
    return new LockLine(position, changed);
  }

  LockLine withNumber(int number) {
    List<String> changed = new ArrayList<>(words);
    changed.set(2, Integer.toString(number));
    return new LockLine(position, changed);
  }

  /** This line with other names for the types that it mentions, other than the one it declares. */
  LockLine withTypeNames(UnaryOperator<String> rename) {
    List<String> changed = new ArrayList<>(words);
    if (!member().isEmpty()) {
      changed.set(1, rename.apply(type()) + "." + member());
    }
    for (int i = 3; i < words.size(); i++) {
      String word = words.get(i);
      if (is("field") ? i == 3 : word.startsWith("base=") || word.startsWith("is=")) {
        int start = word.indexOf('=') + 1;
        String names = NAME.matcher(word.substring(start)).replaceAll(m -> rename.apply(m.group()));
        changed.set(i, word.substring(0, start) + names);
      }
    }
    return new LockLine(position, changed);
  }
}
