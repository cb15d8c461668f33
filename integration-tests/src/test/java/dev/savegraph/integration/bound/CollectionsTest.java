package dev.savegraph.integration.bound;

import static dev.savegraph.integration.bound.Formats.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.RoundTrip;
import dev.savegraph.SaveFormat;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"JdkObsolete", "IdentityHashMapUsage", "UnusedVariable", "serial"})
class CollectionsTest {
  private static final String PARTS = "#enum Side { LEFT, RIGHT } #class Job { rank: int32; }";

  @AutoClose private final Formats formats = new Formats(CollectionsTest.class);

  private enum Side {
    LEFT,
    RIGHT
  }

  private static final class Job implements Comparable<Job> {
    int rank;

    static Job of(int rank) {
      Job job = new Job();
      job.rank = rank;
      return job;
    }

    @Override
    public int compareTo(Job other) {
      return Integer.compare(rank, other.rank);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Job job && rank == job.rank;
    }

    @Override
    public int hashCode() {
      return rank;
    }
  }

  private static final class Names extends ArrayList<String> {}

  private static final class Declared {
    HashMap<String, LinkedList<Integer>> nested = new HashMap<>();
    EnumMap<Side, SortedSet<Job>> bySide = new EnumMap<>(Side.class);
    EnumSet<Side> sides;
    PriorityQueue<Job> jobs;
    IdentityHashMap<Job, String> notes = new IdentityHashMap<>();
    TreeSet<?>[] shelves;
    Names names = new Names();
  }

  @Test
  void theDeclaredTypesChooseTheClassesAtEveryDepth() throws SchemaException {
    SaveFormat format =
        formats.of(
            PARTS
                + """
                #class Declared {
                  nested: map<string, list<int32>>; bySide: map<Side, set<Job>>; sides: set<Side>?;
                  jobs: queue<Job>; notes: map<Job, string>; shelves: array<set<string>>;
                  names: list<string>;
                }
                """);
    Declared saved = new Declared();
    List<Job> jobs = List.of(Job.of(3), Job.of(1), Job.of(2));
    saved.nested.put("a", new LinkedList<>(List.of(1, 2)));
    saved.bySide.put(Side.RIGHT, new TreeSet<>(jobs));
    saved.sides = EnumSet.of(Side.RIGHT);
    saved.jobs = new PriorityQueue<>(jobs);
    saved.notes.put(Job.of(1), "one");
    saved.notes.put(Job.of(1), "its twin");
    saved.shelves = new TreeSet<?>[] {new TreeSet<>(List.of("b", "a"))};
    saved.names.add("Ann");

    Declared loaded = copy(format, saved);

    assertThat(loaded.nested.get("a")).isExactlyInstanceOf(LinkedList.class).containsExactly(1, 2);
    assertThat(loaded.bySide.get(Side.RIGHT)).extracting(job -> job.rank).containsExactly(1, 2, 3);
    assertThat(loaded.sides).containsExactly(Side.RIGHT);
    assertThat(List.of(loaded.jobs.remove().rank, loaded.jobs.remove().rank)).containsExactly(1, 2);
    assertThat(loaded.notes.values()).containsExactlyInAnyOrder("one", "its twin");
    assertThat(loaded.shelves[0].first()).isEqualTo("a");
    assertThat(loaded.names).containsExactly("Ann");
  }

  private static final class Constructed {
    final Set<Job> jobs = new TreeSet<>(Comparator.reverseOrder());
    final Map<Side, String> bySide = new EnumMap<>(Side.class);
    final List<String> names = new ArrayList<>(List.of("default"));
    final transient List<String> view = Collections.unmodifiableList(names);
    Map<String, Integer> recent = new LinkedHashMap<>(4, 0.75f, true);
    Map<String, Integer> words = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Queue<Job> few = new ArrayBlockingQueue<>(2);
  }

  @Test
  void theConstructorsOwnCollectionsAreRefilled() throws SchemaException {
    SaveFormat format =
        formats.of(
            PARTS
                + """
                #class Constructed {
                  jobs: set<Job>; bySide: map<Side, string>?; names: list<string>;
                  recent: map<string, int32>;
                  @refilled words: map<string, int32>; @refilled few: queue<Job>?;
                }
                """);
    Constructed saved = new Constructed();
    saved.jobs.addAll(List.of(Job.of(1), Job.of(3)));
    saved.bySide.put(Side.RIGHT, "r");
    saved.names.set(0, "Ann");
    saved.recent.put("a", 1);
    saved.recent.put("b", 2);
    saved.words.put("Word", 1);
    saved.few.add(Job.of(1));

    Constructed loaded = copy(format, saved);

    loaded.jobs.add(Job.of(2));
    assertThat(loaded.jobs).extracting(job -> job.rank).containsExactly(3, 2, 1);
    assertThat(loaded.bySide).isInstanceOf(EnumMap.class).containsEntry(Side.RIGHT, "r");
    assertThat(loaded.view).containsExactly("Ann");
    assertThat(loaded.recent.get("a")).isEqualTo(1);
    assertThat(loaded.recent.keySet()).containsExactly("b", "a");
    assertThat(loaded.words.get("WORD")).isEqualTo(1);
    assertThat(List.of(loaded.few.offer(Job.of(2)), loaded.few.offer(Job.of(3))))
        .containsExactly(true, false);
  }

  private static final class Loose {
    Set<String> set = new HashSet<>();
    SortedSet<Job> sorted = new TreeSet<>();
    Map<Side, Set<String>> map = new HashMap<>();
    List<String> list = new ArrayList<>();
    List<String> copied = List.of();
    Object anything = "";
  }

  static class Patrol {
    Iterator<String> next = List.of("gate").iterator();
  }

  @Test
  void anIteratorIsRefusedWithItsFieldAndAFixThatWorks() throws SchemaException {
    SaveFormat format =
        formats.of(
            """
            @java("java.util.Iterator") extern Iterator = string;
            #class Patrol { next: Iterator; }
            """);
    assertThatThrownBy(() -> format.toBytes(new Patrol()))
        .hasMessageContainingAll("Patrol.next holds an iterator", "the collection and an index");
  }

  @Test
  void whatWouldBehaveOtherwiseIsRefusedWithItsPathAndTheFix() throws SchemaException {
    SaveFormat format =
        formats.of(
            PARTS
                + """
                #class Loose {
                  set: set<string>; sorted: set<Job>; map: map<Side, set<string>>;
                  list: list<string>; @copied copied: list<string>; anything: any;
                }
                """);
    List<String> view = Collections.unmodifiableList(new ArrayList<>(List.of("a")));

    assertRefused(
        format,
        l -> l.list = new Names(),
        "Loose.list is a",
        "$Names",
        "name that class to `derive`");
    assertRefused(
        format, l -> l.list = new ArrayList<>(view).subList(0, 1), "Loose.list is a", "`@copied`");
    assertRefused(
        format, l -> l.set = new HashMap<String, Job>().keySet(), "Loose.set is a", "not saved");
    assertRefused(
        format,
        l -> l.map.put(Side.LEFT, new TreeSet<>((a, b) -> 0)),
        "Loose.map.values[0] has a comparator that is a lambda");
    assertRefused(
        format,
        l -> l.anything = new IdentityHashMap<>(Map.of("a", 1)),
        "Loose.anything",
        "keys are values");
    assertRefused(
        format,
        l -> l.anything = List.of(1, new Thread()),
        "Loose.anything[1] is a java.lang.Thread",
        "adapter");
    assertRefused(
        format,
        l -> {
          l.sorted.addAll(List.of(Job.of(1), Job.of(2)));
          l.sorted.first().rank = 2;
        },
        "Loose.sorted is out of order");

    Loose fine = new Loose();
    fine.copied = view;
    assertThat(copy(format, fine)).usingRecursiveComparison().isEqualTo(fine);
  }

  private static final class Fixed {
    final List<Fixed> all = List.of(this);
    Set<Job> jobs = Set.of(Job.of(1), Job.of(2));
    Map<String, Integer> scores = Collections.singletonMap("a", 1);
  }

  @Test
  void anUnmodifiableCollectionStaysSo() throws SchemaException {
    SaveFormat format =
        formats.of(
            PARTS
                + """
                #class Fixed {
                  @unmodifiable all: list<Fixed>; @unmodifiable jobs: set<Job>;
                  @unmodifiable scores: map<string, int32>?;
                }
                """);

    Fixed loaded = copy(format, copy(format, new Fixed()));

    assertThat(loaded.all).isUnmodifiable().containsExactly(loaded);
    assertThat(loaded.jobs).isUnmodifiable().hasSize(2);
    assertThat(loaded.jobs.contains(Job.of(2))).isTrue();
    assertThat(loaded.scores).isUnmodifiable().containsEntry("a", 1);
    loaded.jobs = new HashSet<>();
    assertThat(copy(format, loaded).jobs).isExactlyInstanceOf(HashSet.class);
  }

  private static final class Promised {
    int bias;
    Set<String> words = new TreeSet<>(Comparator.comparing(String::length));
    Queue<Job> near =
        new PriorityQueue<>((a, b) -> Math.abs(a.rank - bias) - Math.abs(b.rank - bias));
    Queue<Job> few = new ArrayBlockingQueue<>(2);
    List<String> unset;
  }

  @Test
  void aLambdaComparatorMustBeTheConstructors() throws SchemaException {
    SaveFormat format =
        formats.of(
            PARTS
                + """
                #class Promised {
                  bias: int32; @refilled words: set<string>; @refilled near: queue<Job>;
                  @refilled few: queue<Job>; @refilled unset: list<string>?;
                }
                """);
    Promised fine = new Promised();
    fine.bias = 5;
    fine.words.addAll(List.of("aa", "b"));
    fine.near.addAll(List.of(Job.of(1), Job.of(4)));
    assertThat(copy(format, fine).near.remove().rank).isEqualTo(4);

    Promised other = new Promised();
    other.words = new TreeSet<>(Comparator.reverseOrder());
    other.few = new ArrayBlockingQueue<>(3);
    other.unset = new ArrayList<>();
    RoundTrip.assertExact(format, other);
    other.words = new TreeSet<>(Comparator.comparing(String::trim));
    assertThatThrownBy(() -> format.toBytes(other))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageStartingWith("Promised.words has a comparator that is a lambda");
  }

  private static void assertRefused(SaveFormat format, Consumer<Loose> change, String... words) {
    Loose loose = new Loose();
    change.accept(loose);
    assertThatThrownBy(() -> format.toBytes(loose))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageContainingAll(words);
  }
}
