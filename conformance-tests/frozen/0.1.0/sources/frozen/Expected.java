package frozen;

import dev.savegraph.Adapter;
import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import engine.Engine;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.*;
import java.util.*;

/** What a load of each folder in saves/ must give. The methods are named as the folders. */
public final class Expected {
  public static SaveFormat format() {
    return FrozenSchema.FORMAT
        .withAdapter(Engine.Mesh.class, Adapter.of(Engine.Mesh::path, Engine.Mesh::new))
        .withAdapter(Engine.Bag.class, Adapter.ofItems(() -> new Engine.Bag<Object>(), Engine.Bag::add))
        .withAdapter(Engine.Sparks.class, Adapter.filled(Expected::stateOf, Engine.Sparks::new, (sparks, state) -> sparks.seed = state.seed))
        .withMigration(1, graph -> graph.all("Peasant").forEach(each -> each
            .set("age", 2020 - each.getInt("born"))
            .set("code", Integer.parseInt(each.getString("code")))));
  }

  private static SparkState stateOf(Engine.Sparks sparks) {
    SparkState state = new SparkState();
    state.seed = sparks.seed;
    return state;
  }

  public static SaveData values() {
    Scalars low = new Scalars();
    low.i8 = -128; low.i16 = -32768; low.i32 = Integer.MIN_VALUE; low.i64 = Long.MIN_VALUE;
    low.f32 = -Float.MAX_VALUE; low.f64 = Double.MIN_VALUE;

    Scalars high = new Scalars();
    high.flag = true; high.letter = '\uFFFF';
    high.i8 = 127; high.i16 = 32767; high.i32 = Integer.MAX_VALUE; high.i64 = Long.MAX_VALUE;
    high.u8 = 255; high.u16 = 65535; high.u32 = 4294967295L; high.u64 = -1;
    high.f32 = Float.POSITIVE_INFINITY; high.f64 = Double.MAX_VALUE;
    high.text = "Zo\u00EB \u6751 \uD83D\uDE00"; high.data = new byte[] {0, 1, -1}; high.colour = Colour.BLUE;

    Scalars odd = new Scalars();
    odd.letter = '\uD83D';
    odd.i8 = 1; odd.i16 = 0x0102; odd.i32 = 0x01020304; odd.i64 = 0x0102030405060708L;
    odd.u8 = 128; odd.u16 = 32768; odd.u32 = 2147483648L; odd.u64 = Long.MIN_VALUE;
    odd.f32 = Float.intBitsToFloat(0xffc00123); odd.f64 = Double.longBitsToDouble(0x7ff8000000000abcL);
    odd.text = "half \uD83D"; odd.colour = Colour.GREEN;

    Optionals zeros = new Optionals();
    zeros.number = 0; zeros.text = ""; zeros.data = new byte[0]; zeros.colour = Colour.RED;
    zeros.point = new Point(-0f, Float.MIN_VALUE); zeros.items = list(true, null, false); zeros.anything = 0;

    Containers full = new Containers();
    full.texts.addAll(List.of("", "nul\0inside", "half \uFFFD", "\uDE00\uD83D", "half \uD83D", "\uFEFF\r\n"));
    full.waiting.addAll(List.of((short) 3, (short) -1, (short) 3));
    full.zeros.addAll(List.of(0.0, Double.NaN, -0.0, Double.NEGATIVE_INFINITY));
    full.grid = new int[][] {{1, 65535}, {}, {2}};
    full.prices.put("saw", 30);
    full.prices.put("", -1);
    full.prices.put("axe", 12);
    full.names.put(new Point(1, 2), new LinkedHashSet<>(List.of(Colour.BLUE, Colour.RED)));
    full.names.put(new Point(0, 0), new LinkedHashSet<>());
    full.path = new Path("way", Colour.GREEN, new Point(0.5f, 8), new Point[] {new Point(1, 2), new Point(3, 4)});

    Ramps ramps = new Ramps();
    ramps.i8 = new byte[40]; ramps.letters = new char[40]; ramps.i32 = new int[40]; ramps.i64 = new long[40]; ramps.f64 = new double[40];
    for (int i = 0; i < 40; i++) {
      ramps.i8[i] = (byte) (100 - 5 * i);
      ramps.letters[i] = (char) ('A' + i);
      ramps.i32[i] = 1_000_000 - 70_001 * i;
      ramps.i64[i] = 5_000_000_001L * (i - 20);
      ramps.f64[i] = i * i % 7;
    }

    Map<Object, Object> map = new LinkedHashMap<>();
    map.put(1, "int32");
    map.put(1L, "int64");
    map.put(null, null);
    map.put(list("key"), list(list()));
    List<Object> boxes = list(true, '\u00E9', (byte) -8, (short) -16, -32, -64L, 0.5f, 0.1, "text",
        new byte[] {-54, -2}, list(1, null), map, Colour.BLUE, new Point(5, 6), low);

    SaveData data = new SaveData()
        .put("scalars", list(low, high, odd))
        .put("optionals", list(new Optionals(), zeros))
        .put("containers", list(new Containers(), full))
        .put("ramps", ramps)
        .put("defaults", new Defaults())
        .put("empty", list(new Empty(), new Empty()))
        .put("boxes", boxes)
        .put("\u6751 \uDC00", 1200)
        .put("", "no name");
    data.summary().put("title", "Day 12 \u6751").put("", "")
        .setThumbnail(new byte[] {-119, 'P', 'N', 'G', 13, 10, 26, 10});
    return data;
  }

  /** The targets of the cross references that leave the save of {@link #references}. */
  public static SaveData neighbour() {
    return new SaveData().put("main", list(hero(-2, "Bob"), tool(7), region("north \uD83D")));
  }

  public static SaveData references() {
    Tool tool = tool(2);
    Unit first = unit(0);
    Unit second = unit(1);
    Hero ann = hero(-1, "Ann");
    ann.next = first;
    first.next = second;
    second.next = second;
    Door door = new Door();
    door.number = -128;
    Tool away = tool(7);

    SaveFormat format = format();
    Holder holder = new Holder();
    holder.things.addAll(List.of(ann, tool, first, ann));
    holder.aim = new Aim(tool, ann);
    holder.anything = door;
    holder.watched = new Thing[] {tool, null, second};
    holder.seen.put(ann, new LinkedHashSet<>(List.of(second, tool)));
    holder.seen.put(first, new LinkedHashSet<>());
    holder.near.addAll(Arrays.asList(ann, null, hero(-2, "Bob"), away, away));
    holder.home = region("north \uD83D");
    holder.links.addAll(Arrays.asList(format.link(Unit.class, -1), null, format.link(Unit.class, 404), format.link(Unit.class, 0)));
    holder.exits.put(format.link(Region.class, ""), format.link(Door.class, -128));
    holder.exits.put(format.link(Region.class, "south"), format.link(Door.class, 127));
    return new SaveData().put("main", holder).put("player", ann).put("here", region("south"));
  }

  public static SaveData existing() {
    Assets assets = new Assets();
    assets.meshes = new Engine.Bag<>();
    assets.meshes.add(new Engine.Mesh("tree.obj"));
    assets.meshes.add(new Engine.Mesh("rock.obj"));
    Engine.Sparks sparks = new Engine.Sparks();
    sparks.seed = 99;
    assets.sparks.addAll(List.of(sparks, sparks));

    Standard jdk = new Standard();
    jdk.uuid = new UUID(0x123e4567e89b12d3L, 0xa456426614174000L);
    jdk.decimals.addAll(List.of(BigDecimal.valueOf(-1250, 2), BigDecimal.valueOf(1, -3)));
    jdk.integerText = BigInteger.TWO.pow(70);
    jdk.integerBytes = BigInteger.valueOf(-258);
    jdk.bits = BitSet.valueOf(new long[] {1 | 1 << 9});
    Random used = new Random(42);
    used.nextGaussian();
    jdk.randoms.addAll(List.of(new Random(42), used));
    jdk.optionals.addAll(List.of(Optional.of("some"), Optional.empty()));
    jdk.instant = Instant.ofEpochSecond(1_000_000_000, 5);
    jdk.duration = Duration.ofMillis(5_400_500);
    jdk.period = Period.of(1, -2, 3);
    jdk.date = LocalDate.of(2020, 2, 29);
    jdk.time = LocalTime.of(7, 5);
    jdk.dateTime = LocalDateTime.of(-44, 3, 15, 12, 0, 1);
    jdk.offset = ZoneOffset.ofHoursMinutes(5, 30);
    jdk.offsetTime = OffsetTime.of(jdk.time, jdk.offset);
    jdk.offsetDateTime = OffsetDateTime.of(jdk.date, jdk.time, ZoneOffset.UTC);
    jdk.zone = ZoneId.of("Europe/Paris");
    jdk.zoned = ZonedDateTime.of(2020, 10, 25, 2, 30, 0, 0, jdk.zone).withLaterOffsetAtOverlap();
    jdk.year = Year.of(987);
    jdk.months.addAll(List.of(YearMonth.of(2020, 2), YearMonth.of(10_000, 1)));
    jdk.day = MonthDay.of(12, 3);
    return new SaveData().put("scene", Engine.scene()).put("assets", assets).put("jdk", jdk);
  }

  /** After the migration and the conversion to version 2. */
  public static SaveData version1() {
    Villager ann = villager(1, "Ann", Job.DIGGER);
    ann.health = -300; ann.age = 30; ann.luck = 7; ann.weight = 61.5; ann.code = 17; ann.rank = 200;
    ann.at = new Place(-3, 4, 1);
    ann.tools.addAll(List.of("saw", "axe"));
    Villager bob = villager(-2, "Bob", Job.IDLE);
    bob.health = 100; bob.age = 5; bob.luck = -1; bob.weight = 0.1f; bob.code = -4; bob.rank = 0;
    bob.at = new Place(0, -32768, 1);
    ann.friend = bob;
    bob.friend = ann;

    Village village = new Village();
    village.people = new Villager[] {ann, bob};
    village.workers.add(bob);
    village.sights.addAll(List.of(Job.SMITH, new Place(1, 2, 1), ann));
    return new SaveData().put("main", village);
  }

  private static Villager villager(long id, String name, Job job) {
    Villager villager = new Villager();
    villager.id = id;
    villager.name = name;
    villager.job = job;
    villager.title = "none";
    return villager;
  }

  private static Tool tool(long id) {
    Tool tool = new Tool();
    tool.id = id;
    return tool;
  }

  private static Unit unit(long id) {
    Unit unit = new Unit();
    unit.id = id;
    unit.awake = true;
    return unit;
  }

  private static Hero hero(long id, String name) {
    Hero hero = new Hero();
    hero.id = id;
    hero.name = name;
    hero.awake = true;
    return hero;
  }

  private static Region region(String name) {
    Region region = new Region();
    region.name = name;
    return region;
  }

  @SafeVarargs
  private static <T> List<T> list(T... items) {
    return new ArrayList<>(Arrays.asList(items));
  }
}
