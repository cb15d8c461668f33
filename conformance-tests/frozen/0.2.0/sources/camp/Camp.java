package camp;

import com.badlogic.ashley.core.Component;
import java.io.*;
import java.util.*;
import java.util.function.*;
import kotlin.Lazy;
import kotlin.LazyKt;
import kotlin.LazyThreadSafetyMode;

/** Existing classes, each with something that only side fields can say. */
public final class Camp {
  public enum Job { COOK, SCOUT, GUARD }

  /** Holds any one value, so that its note stands alone. */
  public static final class Cell {
    public Object value;

    private Cell() {}

    public Cell(Object value) { this.value = value; }
  }

  /** Version 2 of the schema lacks the labels. */
  public static final class Crate {
    public int size;
    public List<String> labels = new ArrayList<>(List.of("new"));
    public transient Object addOnFields;
  }

  public static final class Tent {
    public static final List<String> NO_GUESTS = Collections.unmodifiableList(new ArrayList<>(List.of("nobody")));
    public static final IntUnaryOperator DOUBLE = n -> 2 * n;

    public final Map<String, Integer> stock = new HashMap<>();
    public final Set<String> goods = stock.keySet();
    public final TreeSet<String> byLength = new TreeSet<>(Comparator.comparing(String::length));
    public final IntSupplier count = () -> stock.size();
    public List<String> guests = NO_GUESTS;
    public IntUnaryOperator rule = DOUBLE;
    public Deque<Integer> waiting = new LinkedList<>();
    public Set<Job> jobs = EnumSet.noneOf(Job.class);
    public List<List<Integer>> rows = new ArrayList<>();
    public Map<String, List<Integer>> shelves = new LinkedHashMap<>();
    public int[] marks;
    public int[] sameMarks;
    public Random random;
    public Random sameRandom;
    public Date built;
    public List<String> pack = new ArrayList<>();
    public List<List<Integer>> chores = new ArrayList<>();
    public Optional<String> motto = Optional.empty();

    public final class Peg {
      public int depth;

      public Tent tent() { return Tent.this; }
    }

    public Runnable restock(int amount) {
      return new Runnable() {
        @Override public void run() { stock.put("rope", amount); }
      };
    }
  }

  public static final class Errand implements Comparable<Errand> {
    public int urgency;

    private Errand() {}

    public Errand(int urgency) { this.urgency = urgency; }

    @Override public int compareTo(Errand other) { return Integer.compare(urgency, other.urgency); }
  }

  public static final class ByLast implements Comparator<String> {
    @Override public int compare(String a, String b) { return a.charAt(a.length() - 1) - b.charAt(b.length() - 1); }
  }

  public static final class Pack extends ArrayList<String> {
    public int weight;
  }

  public static final class Chores extends ArrayList<List<Integer>> {}

  public static final class Dice extends Random {
    public int sides;

    public Dice() { super(0); }
  }

  public static final class Stats {
    public int hits;
  }

  public static final class Tile {
    public static final Tile WALL = new Tile("wall");
    public static final Tile[] ALL = {new Tile("grass"), new Tile("water")};

    public final String name;
    public final Stats stats = new Stats();

    private Tile(String name) { this.name = name; }
  }

  public static final class Rank {
    public static final List<Rank> ALL = List.of(new Rank(1), new Rank(2));

    public final int pay;

    private Rank(int pay) { this.pay = pay; }
  }

  public static final class Diary implements Serializable {
    public int pages;
    public transient String secret;
    public transient long stamp;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeUTF(secret);
      out.writeLong(stamp);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      secret = in.readUTF();
      stamp = in.readLong();
    }
  }

  public static final class Ledger implements Serializable {
    private static final ObjectStreamField[] serialPersistentFields = {new ObjectStreamField("total", int.class)};
    public transient int sum;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.putFields().put("total", sum);
      out.writeFields();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      sum = in.readFields().get("total", 0);
    }
  }

  public static final class Letter implements Externalizable {
    public transient Vector<String> lines;

    public Letter() {}

    @Override public void writeExternal(ObjectOutput out) throws IOException { out.writeObject(lines); }

    @SuppressWarnings("unchecked")
    @Override public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException { lines = (Vector<String>) in.readObject(); }
  }

  public static final class Flag implements Serializable {
    public final transient String colour;

    public Flag(String colour) { this.colour = colour; }

    private Object writeReplace() { return new Cloth(colour); }
  }

  public static final class Cloth implements Serializable {
    private final String dye;

    Cloth(String dye) { this.dye = dye; }

    private Object readResolve() { return new Flag(dye); }
  }

  public static final class Position implements Component {
    public int x;
  }

  public static final class Asleep implements Component {}

  /** Has the members that Kotlin 2 makes of three lazy properties. */
  public static final class Hero {
    public final Lazy<Integer> power$delegate;
    public final Lazy<Integer> luck$delegate;
    public final Lazy<Integer> age$delegate = LazyKt.lazyOf(30);

    public Hero(int bonus) {
      power$delegate = LazyKt.lazy(() -> power_delegate$lambda$0(bonus));
      luck$delegate = LazyKt.lazy(LazyThreadSafetyMode.NONE, () -> luck_delegate$lambda$1());
    }

    private static int power_delegate$lambda$0(int bonus) { return 10 + bonus; }

    private static int luck_delegate$lambda$1() { return 7; }
  }
}
