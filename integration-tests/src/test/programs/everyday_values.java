package everyday_values;

import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.regex.Pattern;

/** The JDK's everyday values, in fields of their own type and in an Object. */
class World {
  final AtomicInteger serial = new AtomicInteger();
  final AtomicLong frames = new AtomicLong();
  final AtomicReference<List<String>> latest = new AtomicReference<>();
  final StringBuilder diary = new StringBuilder();
  final Object monitor = new Object();
  final ReentrantLock lock = new ReentrantLock(true);
  final Random dice = new Random(1);
  Random sameDice = dice;
  Locale locale;
  Class<?> screen;
  Date born;
  Date stamped;
  Calendar calendar;
  java.net.URI home;
  Pattern pattern;
  OptionalInt best;
  Optional<String> motto;
  DayOfWeek day;
  List<Object> things = new ArrayList<>();

  static World make() {
    World world = new World();
    world.serial.set(7);
    world.frames.set(1L << 35);
    world.diary.append("dawn");
    world.dice.nextGaussian();
    world.latest.set(new LinkedList<>(List.of("x")));
    world.locale = Locale.forLanguageTag("zh-Hant-TW");
    world.screen = World.class;
    world.born = new Date(5);
    world.stamped = java.sql.Timestamp.from(Instant.ofEpochSecond(9, 123_456_789));
    world.calendar = new GregorianCalendar(TimeZone.getTimeZone("Asia/Tokyo"), Locale.GERMANY);
    world.calendar.setTimeInMillis(1L << 40);
    world.home = java.net.URI.create("game:/home");
    world.pattern = Pattern.compile("a+", Pattern.CASE_INSENSITIVE);
    world.best = OptionalInt.of(3);
    world.motto = Optional.empty();
    world.day = DayOfWeek.MONDAY;
    Collections.addAll(
        world.things,
        world.serial,
        new UUID(1, 2),
        Duration.ofDays(2),
        ZoneId.of("Europe/Oslo"),
        Optional.of(4),
        TimeUnit.DAYS,
        String.class,
        new java.math.BigDecimal("1.50"));
    return world;
  }

  String play() {
    calendar.add(Calendar.MONTH, 1);
    return List.of(
            serial.incrementAndGet(),
            frames,
            latest.get().getClass(),
            diary,
            lock.isFair(),
            dice.nextGaussian(),
            dice.nextInt(),
            sameDice.nextInt(),
            locale,
            screen,
            born.getTime(),
            stamped.toInstant(),
            calendar.getTimeInMillis(),
            calendar.get(Calendar.WEEK_OF_YEAR),
            home,
            pattern.matcher("AA").matches(),
            best,
            motto,
            day,
            things)
        .toString();
  }
}
