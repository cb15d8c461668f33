package frozen;

import static java.util.Collections.*;

import camp.Camp;
import camp.Camp.*;
import com.badlogic.ashley.core.ComponentType;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import com.badlogic.gdx.math.RandomXS128;
import com.badlogic.gdx.utils.ObjectFloatMap;
import com.badlogic.gdx.utils.ObjectIntMap;
import com.badlogic.gdx.utils.ObjectLongMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.ObjectSet;
import com.badlogic.gdx.utils.reflect.ClassReflection;
import com.badlogic.gdx.utils.reflect.Constructor;
import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import java.awt.geom.*;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import magic.*;
import runes.*;

/** What a load of each folder in saves/ must give. The methods are named as the folders. */
public final class Expected {
  /** It lives as long as the weak reference to it. */
  private static final Errand REMEMBERED = new Errand(4);

  public static SaveFormat withoutAddOns() {
    return FrozenSchema.FORMAT
        .withMigration(2, graph -> graph.all("Person").forEach(p -> p.set("mood", p.getString("mood").equals("cross") ? "CROSS" : "CALM")))
        .withMigration("AgeFromBirth", graph -> graph.all("Person").forEach(p -> p.set("age", 2020 - p.getInt("born"))))
        .withMigration("NameTheNameless", graph -> graph.all("Person").stream().filter(p -> p.getString("name").isEmpty()).forEach(p -> p.set("name", "Bo")))
        .withMigration("CoinsFromGold", graph -> graph.all("Person").forEach(p -> p.set("coins", 100L * p.getInt("gold"))));
  }

  public static SaveFormat format() {
    return withoutAddOns()
        .withAddOn(MagicSchema.ADD_ON
            .withMigration(1, graph -> graph.all("Wand").forEach(wand -> wand.set("wood", "YEW")))
            .withMigration("PowerFromMana", graph -> graph.all("Person").forEach(p -> p.set("power", p.getInt("mana") * p.getInt("age") / 4f))))
        .withAddOn(RunesSchema.ADD_ON);
  }

  public static SaveData steps() {
    Person ann = new Person();
    ann.name = "Ann"; ann.age = 30; ann.coins = 500; ann.health = 100; ann.mood = Mood.CROSS;
    Tool tool = new Tool();
    tool.id = 1;
    ann.bag.add(tool);
    Person bo = new Person();
    bo.name = "Bo"; bo.age = 8; bo.health = 55;
    World world = new World();
    world.people.addAll(List.of(ann, bo));
    return new SaveData().put("main", world);
  }

  public static SaveData version2() {
    Crate crate = new Crate();
    crate.size = 3;
    return steps().put("crate", crate);
  }

  public static SaveData upgraded() {
    return version2();
  }

  public static SaveData olderAddOn() {
    SaveData data = steps();
    List<Person> people = data.get("main", World.class).people;
    Wand wand = new Wand();
    wand.id = 2; wand.wood = Wood.YEW; wand.owner = people.get(1);
    people.get(0).bag.add(0, wand);
    MagicPerson.of(people.get(0)).power = 15;
    MagicPerson.of(people.get(1)).power = 2;
    return data;
  }

  public static SaveData addOns() {
    SaveData data = olderAddOn();
    List<Person> people = data.get("main", World.class).people;
    Person ann = people.get(0);
    Ritual ritual = new Ritual();
    ritual.wand = (Wand) ann.bag.get(0);
    ann.task = ritual;
    MagicPerson.of(ann).sparks.add(new Spark(0.5f));
    RunesPerson.of(ann).power = 4;
    RunesWand.of(ritual.wand).rune = "fire";
    Guild guild = new Guild();
    guild.members.addAll(List.of(people.get(1), ann));
    guild.stores.addAll(List.of(new Crate(), new Crate()));
    guild.stores.get(1).labels = guild.stores.get(0).labels;
    Crate crate = new Crate();
    crate.labels = new Vector<>(List.of("cursed"));
    MagicCrate.of(crate).charm = 6;
    return data.put("crate", crate).put("Magic:guild", guild);
  }

  /** The game has played on from addOns while both were off, and Bo has left. */
  public static SaveData dormant() {
    SaveData data = addOns();
    List<Person> people = data.get("main", World.class).people;
    data.get("Magic:guild", Guild.class).members.remove(people.remove(1));
    ((Wand) people.get(0).bag.get(0)).owner = null;
    return data;
  }

  /** It needs no note, but must have one. */
  public static SaveData oneNote() {
    return new SaveData().put("main", new Crate());
  }

  public static SaveData collections() {
    List<Integer> two = List.of(2, 1);
    Map<String, Integer> map = new LinkedHashMap<>();
    map.put("b", 2);
    map.put("a", 1);
    Map<String, Integer> one = Map.of("a", 1);

    Set<Integer> concurrentSet = ConcurrentHashMap.newKeySet();
    concurrentSet.addAll(two);
    Properties properties = new Properties();
    properties.put("a", "x");
    Map<Job, Integer> byIdentity = new IdentityHashMap<>(Map.of(Job.COOK, 1));
    Errand first = new Errand(1);
    PriorityQueue<Errand> heap = new PriorityQueue<>(List.of(first, new Errand(2)));
    first.urgency = 3;

    return cells(
        new LinkedList<>(two), new ArrayDeque<>(two), new Vector<>(two), fill(new Stack<>(), two),
        new CopyOnWriteArrayList<>(two), new CopyOnWriteArraySet<>(two), new ConcurrentLinkedQueue<>(two),
        new ConcurrentLinkedDeque<>(two), new LinkedHashSet<>(two), byIdentity, new WeakHashMap<>(one),
        fill(new HashMap<>(), map), fill(new HashSet<>(256), two), fill(new HashMap<>(256, 0.5f), map), fill(new Hashtable<>(), one),
        properties, fill(new ConcurrentHashMap<>(), map), concurrentSet, fill(new LinkedHashMap<>(16, 0.75f, true), map),
        new LinkedBlockingQueue<>(two), fill(new LinkedBlockingDeque<>(8), two), fill(new ArrayBlockingQueue<>(3), two),
        new TreeMap<>(map), fill(new TreeSet<Integer>(Comparator.reverseOrder()), two),
        fill(new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER), map),
        fill(new ConcurrentSkipListSet<Integer>(Comparator.naturalOrder()), two),
        fill(new TreeSet<>(new ByLast().reversed()), List.of("ab", "ba")),
        new PriorityQueue<>(two), new PriorityBlockingQueue<>(two), heap,
        EnumSet.of(Job.GUARD), new EnumMap<Job, Integer>(Job.class), new int[] {1, 2}, new String[] {"a", null},
        emptyList(), emptySet(), emptyMap(), singletonList(1), singleton(1), singletonMap("a", 1), two, Set.of(1), one,
        unmodifiableCollection(new Vector<>(two)), unmodifiableList(new ArrayList<>(two)), unmodifiableSet(new LinkedHashSet<>(two)),
        unmodifiableSortedSet(new TreeSet<>(two)), unmodifiableNavigableSet(new TreeSet<>(two)), unmodifiableMap(new LinkedHashMap<>(map)),
        unmodifiableSortedMap(new TreeMap<>(map)), unmodifiableNavigableMap(new TreeMap<>(map)),
        synchronizedCollection(new Vector<>(two)), synchronizedList(new ArrayList<>(two)), synchronizedSet(new LinkedHashSet<>(two)),
        synchronizedSortedSet(new TreeSet<>(two)), synchronizedNavigableSet(new TreeSet<>(two)), synchronizedMap(new LinkedHashMap<>(map)),
        synchronizedSortedMap(new TreeMap<>(map)), synchronizedNavigableMap(new TreeMap<>(map)),
        Arrays.asList("b", "a"), asLifoQueue(new ArrayDeque<>(two)), fill(newSetFromMap(new TreeMap<>()), two),
        // Nine keys in one slot of a table of 64 become a tree.
        fill(new HashSet<>(64), List.of(0, 64, 128, 192, 256, 320, 384, 448, 512)));
  }

  public static SaveData sharing() {
    TreeMap<String, Integer> map = new TreeMap<>(Map.of("a", 1, "b", 2));
    List<Object> circle = list("x");
    circle.add(circle);
    List<Object> values = list(map, map.keySet(), map.values(), map.entrySet(), map.descendingMap(), map.descendingKeySet());
    values.add(list(new Vector<>(List.of(1)), new Vector<>(List.of(2))));
    values.add(list(1, new Vector<>(List.of(2)), new LinkedList<>(List.of(3, 4))));
    values.add(circle);
    return cells(values.toArray());
  }

  public static SaveData objects() {
    Tent tent = new Tent();
    tent.stock.put("salt", 2);
    tent.byLength.addAll(List.of("ccc", "a"));
    tent.waiting.add(5);
    tent.jobs.add(Job.SCOUT);
    tent.rows.addAll(List.of(new ArrayList<>(List.of(1)), new Vector<>(List.of(2, 3))));
    tent.shelves.put("top", new ArrayList<>(List.of(1)));
    tent.shelves.put("low", tent.rows.get(1));
    tent.marks = tent.sameMarks = new int[] {7};
    tent.random = tent.sameRandom = new Random(0x5DEECE66DL ^ 1);
    tent.built = new java.sql.Time(1000);
    tent.motto = Optional.of("onward");
    Tent.Peg peg = tent.new Peg();
    peg.depth = 2;
    Pack pack = new Pack();
    pack.weight = 9;
    pack.add("bread");
    tent.pack = pack;
    tent.chores = new Chores();
    tent.chores.add(new ArrayList<>(List.of(1)));
    Dice dice = new Dice();
    dice.sides = 6;
    dice.setSeed(0x5DEECE66DL ^ 2);
    Tile.WALL.stats.hits = 3;
    Diary diary = new Diary();
    diary.pages = 12; diary.secret = "psst"; diary.stamp = 5;
    Ledger ledger = new Ledger();
    ledger.sum = 42;
    Letter letter = new Letter();
    letter.lines = new Vector<>(List.of("hello"));
    return cells(tent, peg, tent.restock(4), pack, dice, Tile.WALL, Tile.WALL.stats, Tile.ALL[1], Rank.ALL.get(1), diary, ledger, letter, new Flag("red"), tent.byLength);
  }

  public static SaveData jdkValues() {
    LongAdder longs = new LongAdder();
    longs.add(5);
    DoubleAdder doubles = new DoubleAdder();
    doubles.add(0.5);
    Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone("Europe/Paris"), Locale.ROOT);
    calendar.setLenient(false);
    calendar.setFirstDayOfWeek(Calendar.MONDAY);
    calendar.setMinimalDaysInFirstWeek(4);
    calendar.setTimeInMillis(86_400_000);
    return cells(
        new UUID(1, 2), Locale.CANADA_FRENCH, Currency.getInstance("EUR"), java.nio.charset.StandardCharsets.ISO_8859_1,
        TimeZone.getTimeZone("Asia/Tokyo"), java.net.URI.create("game:level/1"), new java.io.File("level"), java.nio.file.Path.of("level"),
        new StringBuilder("one"), new StringBuffer("two"), java.util.regex.Pattern.compile("a+", java.util.regex.Pattern.CASE_INSENSITIVE),
        Errand.class, String.class, new Date(1), new java.sql.Date(2), new java.sql.Time(3), new java.sql.Timestamp(4), calendar,
        new AtomicBoolean(true), new AtomicInteger(1), new AtomicLong(2), longs, doubles,
        new AtomicIntegerArray(new int[] {1}), new AtomicLongArray(new long[] {2}), OptionalInt.of(1), OptionalLong.empty(), OptionalDouble.of(0.5),
        Optional.of("some"), new AtomicReference<>(REMEMBERED), new java.lang.ref.WeakReference<>(REMEMBERED),
        new AbstractMap.SimpleEntry<>("k", 1), new AbstractMap.SimpleImmutableEntry<>("k", null),
        new ReentrantLock(true), new ReentrantReadWriteLock(), new Object(),
        new java.awt.Point(1, 2), new java.awt.Rectangle(1, 2, 3, 4), new java.awt.Dimension(3, 4),
        new Point2D.Float(1, 2), new Point2D.Double(1, 2), new Rectangle2D.Float(1, 2, 3, 4), new Rectangle2D.Double(1, 2, 3, 4),
        new Ellipse2D.Float(1, 2, 3, 4), new Ellipse2D.Double(1, 2, 3, 4), new Line2D.Float(1, 2, 3, 4), new Line2D.Double(1, 2, 3, 4),
        new java.awt.Color(1f, 0f, 0.5f, 1f), java.awt.Color.BLUE, new AffineTransform(1, 2, 3, 4, 5, 6));
  }

  public static SaveData libraries() throws Exception {
    // A key of 0 has the first slot in every table.
    ObjectMap<Integer, String> map = new ObjectMap<>(1);
    map.put(0, "zero");
    ObjectSet<Integer> set = new ObjectSet<>(1);
    set.add(0);
    ObjectIntMap<Integer> ints = new ObjectIntMap<>(1);
    ints.put(0, 1);
    ObjectLongMap<Integer> longs = new ObjectLongMap<>(1);
    longs.put(0, 2);
    ObjectFloatMap<Integer> floats = new ObjectFloatMap<>(1, 0.5f);
    floats.put(0, 3);
    // These hash by identity, so they are numbered once their order is known.
    ObjectSet<Errand> errands = new ObjectSet<>(2);
    errands.addAll(new Errand(0), new Errand(0));
    int urgency = 0;
    for (Errand errand : new ObjectSet.ObjectSetIterator<>(errands)) {
      errand.urgency = ++urgency;
    }
    Position position = new Position();
    position.x = 4;
    Hero hero = new Hero(5);
    hero.luck$delegate.getValue();
    return cells(map, set, ints, longs, floats, errands, new RandomXS128(1, 2), ClassReflection.getDeclaredConstructor(Position.class),
        new Entity().add(position), Family.all(Position.class).exclude(Asleep.class).get(), ComponentType.getFor(Asleep.class), hero);
  }

  /** Plays on with a graph, and returns what it saw. A loaded one must show the same as the expected one. */
  @SuppressWarnings("unchecked")
  public static List<Object> play(SaveData data) {
    List<Object> seen = new ArrayList<>();
    Object main = data.get("main", Object.class);
    if (main instanceof World world) {
      for (Person person : world.people) {
        seen.addAll(List.of(MagicPerson.of(person).power, MagicPerson.of(person).sparks, RunesPerson.of(person).power));
        person.bag.stream().filter(Wand.class::isInstance).forEach(wand -> seen.add(RunesWand.of((Wand) wand).rune));
      }
      seen.add(MagicCrate.of(data.getOrDefault("crate", Crate.class, new Crate())).charm);
      return seen;
    }
    for (Cell cell : main instanceof Crate ? List.<Cell>of() : (List<Cell>) main) {
      Object value = cell.value;
      try {
        if (value instanceof Map<?, ?> map && map.keySet().stream().anyMatch("b"::equals)) {
          // These keys lie in another order in a table of another size.
          map.get("b");
          ((Map<String, Integer>) map).putAll(new TreeMap<>(Map.of("A", 3, "q", 4, "zz", 5)));
          seen.add(map.toString());
        } else if (value instanceof BlockingQueue<?> queue) {
          seen.add(queue.remainingCapacity());
        } else if (value instanceof Queue<?> queue) {
          seen.add(queue.poll() instanceof Errand errand ? errand.urgency : queue.toString());
        } else if (value instanceof Collection<?> items && items.stream().anyMatch(Integer.valueOf(2)::equals)) {
          ((Collection<Integer>) items).addAll(List.of(17, 16));
          seen.add(items.toString());
        } else if (value instanceof Tent tent) {
          tent.stock.put("oil", 1);
          tent.byLength.add("bb");
          seen.addAll(List.of(tent.goods.toString(), tent.byLength.toString(), tent.count.getAsInt(), tent.rule.applyAsInt(4), tent.random.nextInt()));
        } else if (value instanceof Random random) {
          seen.addAll(List.of(random.nextLong(), random.nextGaussian()));
        } else if (value instanceof Stats stats) {
          seen.add(stats.hits);
          stats.hits = 0;
        } else if (value instanceof Hero hero) {
          seen.addAll(List.of(hero.power$delegate.isInitialized(), hero.luck$delegate.isInitialized(), hero.power$delegate.getValue()));
        } else if (value instanceof Entity entity) {
          seen.addAll(List.of(entity.getComponent(Position.class).x, Family.all(Position.class).get().matches(entity)));
        } else if (value instanceof Constructor constructor) {
          seen.add(constructor.getDeclaringClass());
        }
      } catch (UnsupportedOperationException e) {
        seen.add("immutable");
      }
    }
    return seen;
  }

  private static SaveData cells(Object... values) {
    List<Cell> cells = new ArrayList<>();
    for (Object value : values) {
      cells.add(new Cell(value));
    }
    return new SaveData().put("main", cells);
  }

  private static List<Object> list(Object... items) {
    return new ArrayList<>(Arrays.asList(items));
  }

  private static <T, C extends Collection<T>> C fill(C target, Collection<T> items) {
    items.forEach(target::add);
    return target;
  }

  private static <K, V, M extends Map<K, V>> M fill(M target, Map<K, V> entries) {
    entries.forEach(target::put);
    return target;
  }
}
