package dev.savegraph.internal.history;

import dev.savegraph.internal.schema.HistoryCheck;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.Named;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A change of a schema that has a migration, as the lock's line {@code step NAME RANK [was=..]
 * [after=..] [with=..]} states it.
 *
 * @param name the name that the schema gives it; or {@code N@ID} if it raised the version to N; or
 *     just {@code N} if it did so before the lock kept steps
 * @param rank steps run by rising rank
 * @param parents the latest steps that its branch had when it was made, or else the version; empty
 *     if the lock does not know the schema before it
 * @param partner if one compile made several steps, the last of them, which has their differences
 */
public record Step(
    String name,
    long rank,
    List<String> formerNames,
    List<String> parents,
    @Nullable String partner)
    implements Named {
  public Step {
    formerNames = List.copyOf(formerNames);
    parents = List.copyOf(parents);
  }

  /** The step to this version, which has neither an identity nor a line in the lock. */
  static Step unrecorded(int version) {
    return new Step(Integer.toString(version), version, List.of(), List.of(), null);
  }

  /** Reads the words of a line, and throws an {@link IllegalArgumentException} for a fault. */
  public static Step parse(List<String> words) {
    if (words.size() < 3 || !words.get(2).matches("[0-9]{1,15}")) {
      throw new IllegalArgumentException("a step needs a name and a rank");
    } else if (!HistoryCheck.isStep(words.get(1))) {
      throw new IllegalArgumentException("the name of a step is malformed");
    }
    List<String> rest = new ArrayList<>(words.subList(3, words.size()));
    List<String> formerNames = take("was=", rest);
    List<String> parents = take("after=", rest);
    List<String> partners = take("with=", rest);
    if (!rest.isEmpty() || partners.size() > 1) {
      throw new IllegalArgumentException("a word is unknown or out of order");
    }
    String partner = partners.isEmpty() ? null : partners.get(0);
    return new Step(words.get(1), Long.parseLong(words.get(2)), formerNames, parents, partner);
  }

  private static List<String> take(String label, List<String> words) {
    boolean isNext = !words.isEmpty() && words.get(0).startsWith(label);
    return isNext ? names(words.remove(0).substring(label.length())) : List.of();
  }

  /** Reads names of steps with commas between them. */
  static List<String> names(String word) {
    List<String> names = List.of(word.split(",", -1));
    for (String name : names) {
      if (!isName(name)) {
        throw new IllegalArgumentException("the name of a step is malformed");
      }
    }
    return names;
  }

  /** Whether a text has one of the three forms of {@link #name}. */
  public static boolean isName(String text) {
    return HistoryCheck.isStep(text) || text.matches("[1-9][0-9]{0,9}");
  }

  /** The version in a name that is {@code N} or {@code N@ID}; 0 for any other name. */
  public static long versionIn(String name) {
    return SchemaText.isName(name) ? 0 : Long.parseLong(name.split("@", -1)[0]);
  }

  public boolean isNamed() {
    return SchemaText.isName(name);
  }

  /** Whether the lock knows the schema as it was before this step. */
  public boolean isRecorded() {
    return !parents.isEmpty();
  }

  /** The step under which the lock lists the differences that this one made. */
  public String lastOfItsCompile() {
    return partner != null ? partner : name;
  }

  /** Its present and former names, in sorted order. */
  public List<String> allNames() {
    TreeSet<String> names = new TreeSet<>(formerNames);
    names.add(name);
    return List.copyOf(names);
  }

  /** The versions that it has raised the schema to, under any of its names. */
  public List<Long> versions() {
    TreeSet<Long> versions = new TreeSet<>();
    for (String each : allNames()) {
      versions.add(versionIn(each));
    }
    return List.copyOf(versions.tailSet(1L));
  }

  /** Its name if it has one, and else the version that it leads to. A program knows it by that. */
  public String key() {
    return isNamed() ? name : Long.toString(versionIn(name));
  }

  /** What messages call it. */
  public String title() {
    return title(name);
  }

  /** What messages call the step of this name. */
  public static String title(String name) {
    long version = versionIn(name);
    return "the migration "
        + (version == 0 ? name : "from version " + (version - 1) + " to " + version);
  }

  /** The first argument of the call that gives it its code, as Java source. */
  public String registration() {
    return isNamed() ? '"' + name + '"' : Long.toString(versionIn(name) - 1);
  }

  public String text() {
    return "step "
        + name
        + " "
        + rank
        + (formerNames.isEmpty() ? "" : " was=" + String.join(",", formerNames))
        + (parents.isEmpty() ? "" : " after=" + String.join(",", parents))
        + (partner == null ? "" : " with=" + partner);
  }
}
