package dev.savegraph.internal.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

// The values under comparison are of just the classes that these checks advise against.
@SuppressWarnings({"IdentityHashMapUsage", "UnnecessaryStringBuilder", "JdkObsolete"})
class GraphComparisonTest {
  static class Node {
    static final Node NONE = new Node(null, null);
    Object first;
    transient Object second;

    Node(Object first, Object second) {
      this.first = first;
      this.second = second;
    }
  }

  record Point(double x) {}

  static class Stack2 extends ArrayList<String> {
    private static final long serialVersionUID = 1;
    int limit;
  }

  private static List<String> differences(Object before, Object after, String... ignored) {
    return GraphComparison.between(before, after, Set.of(ignored)).lines();
  }

  private static List<String> inField(Object before, Object after) {
    return differences(new Node(before, null), new Node(after, null));
  }

  private static Node varied() {
    List<Object> list = new ArrayList<>(List.of(1, "a", new int[] {1}, new Point(Double.NaN)));
    Map<Object, Object> byIdentity = new HashMap<>();
    for (int i = 0; i < 40; i++) {
      byIdentity.put(new Node(new Node(i, null), null), list);
    }
    Node root = new Node(list, null);
    root.second =
        new Object[] {
          root,
          byIdentity,
          new IdentityHashMap<>(byIdentity),
          Collections.unmodifiableList(list),
          new Random(4),
          new AtomicReference<>(root),
          Optional.of(root),
          new StringBuilder("a"),
          new TreeSet<>(Comparator.comparing(String::length)),
          Pattern.compile("a"),
          Node.NONE,
          new Object(),
          Set.of("a", "b"),
          new AtomicLong(3),
          Map.entry(1, root),
          TimeUnit.DAYS
        };
    return root;
  }

  @SuppressWarnings("serial")
  static class Dice extends Random {
    private double draw;

    Dice(double draw, int gaussians) {
      super(1);
      this.draw = draw;
      for (int i = 0; i < gaussians; i++) {
        nextGaussian();
      }
      this.draw = 0;
    }

    /** Like the generators of libraries, it does not use the seed of its base. */
    @Override
    public double nextDouble() {
      return draw;
    }
  }

  @Test
  void aGaussianCountsOnlyWhileItWaits() {
    Dice spent = new Dice(0.3, 2);
    Dice waiting = new Dice(0.3, 1);

    assertThat(differences(spent, new Dice(0.3, 0))).isEmpty();
    assertThat(differences(waiting, new Dice(0.3, 0))).hasSize(1);
    assertThat(differences(waiting, new Dice(0.4, 1))).hasSize(1);
  }

  @Test
  void graphsThatWereBuiltAlikeDoNotDiffer() {
    assertThat(differences(varied(), varied())).isEmpty();
  }

  @Test
  void transientFieldsCountUnlessIgnored() {
    assertThat(differences(new Node(1, "a"), new Node(1, null)))
        .containsExactly("Node.second: was \"a\", is null");
    assertThat(differences(new Node(1, "a"), new Node(1, null), "Node.second")).isEmpty();
  }

  @Test
  void valuesDifferByTheirBitsAndClasses() {
    assertThat(inField(new Point(0.0), new Point(-0.0)))
        .containsExactly("Node.first.x: was 0.0, is -0.0");
    assertThat(inField(1, 1L))
        .containsExactly("Node.first: was a java.lang.Integer, is a java.lang.Long");
    assertThat(inField(new int[] {1, 2}, new int[] {1, 3}))
        .containsExactly("Node.first[1]: was 2, is 3");
    assertThat(inField(new AtomicInteger(1), new AtomicInteger(2)))
        .containsExactly("Node.first: was 1, is 2");
  }

  @Test
  void theHiddenStateOfJdkObjectsCounts() {
    assertThat(inField(new Random(1), new Random(2)))
        .containsExactly("Node.first: is a java.util.Random in another state");
    assertThat(inField(new AtomicReference<>("a"), new AtomicReference<>("b"))).hasSize(1);
    assertThat(inField(Pattern.compile("a"), Pattern.compile("b"))).hasSize(1);
  }

  @Test
  void collectionsDifferByClassOrderAndSettings() {
    assertThat(inField(new ArrayList<>(), new LinkedList<>()))
        .containsExactly("Node.first: was a java.util.ArrayList, is a java.util.LinkedList");
    assertThat(inField(new HashSet<>(Set.of("a")), new LinkedHashSet<>(Set.of("a")))).hasSize(1);
    Set<Integer> roomy = new HashSet<>(64);
    roomy.addAll(List.of(1, 16));
    assertThat(inField(roomy, new HashSet<>(List.of(1, 16))))
        .contains("Node.first: iterates in another order");
    assertThat(inField(new TreeSet<>(Comparator.reverseOrder()), new TreeSet<>()))
        .singleElement()
        .asString()
        .startsWith("Node.first.comparator(): was a ");
    assertThat(inField(new HashMap<>(Map.of("k", 1)), new HashMap<>(Map.of("k", 2))))
        .containsExactly("Node.first[\"k\"]: was 1, is 2");
  }

  @Test
  void aSubclassOfACollectionHasFieldsAndItems() {
    Stack2 before = new Stack2();
    before.limit = 3;
    before.add("a");
    assertThat(differences(before, new Stack2()))
        .containsExactly("Stack2.limit: was 3, is 0", "Stack2: had a size of 1, has 0");
  }

  @Test
  void sharingCountsInBothDirections() {
    List<String> list = new ArrayList<>();
    Node shared = new Node(list, list);
    Node apart = new Node(new ArrayList<>(), new ArrayList<>());
    assertThat(differences(shared, apart))
        .containsExactly("Node.second: was the same object as Node.first, is another");
    assertThat(differences(apart, shared))
        .containsExactly("Node.second: was another object than Node.first, is the same");
    assertThat(
            differences(
                new Node(list, Collections.unmodifiableList(list)),
                new Node(new ArrayList<>(), Collections.unmodifiableList(new ArrayList<>()))))
        .singleElement()
        .asString()
        .endsWith("was the same object as Node.first, is another");
    assertThat(inField(Node.NONE, new Node(null, null)))
        .containsExactly("Node.first: was the constant Node.NONE, is not");
  }

  @Test
  void aDeepGraphNeedsNoStackAndGetsAShortPath() {
    Object before = "a";
    Object after = "b";
    for (int i = 0; i < 100_000; i++) {
      before = new Node(Optional.of(before), null);
      after = new Node(Optional.of(after), null);
    }
    assertThat(differences(before, after))
        .singleElement()
        .asString()
        .contains(".(199985 more)")
        .hasSizeLessThan(200);
  }

  @Test
  void oneFieldDoesNotDrownTheOthers() {
    assertThat(
            differences(
                new Node(new int[9], 1), new Node(new int[] {1, 1, 1, 1, 1, 1, 1, 1, 1}, 2)))
        .hasSize(5)
        .contains("Node.second: was 1, is 2", "and 6 more in Node.first");
  }
}
