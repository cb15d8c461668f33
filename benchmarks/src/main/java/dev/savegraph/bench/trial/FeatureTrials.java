package dev.savegraph.bench.trial;

import dev.savegraph.Registry;
import dev.savegraph.SaveFormat;
import dev.savegraph.bench.Workload;
import dev.savegraph.bench.dormant.Wands;
import dev.savegraph.bench.extras.Extras;
import dev.savegraph.bench.extras.ExtrasSchema;
import dev.savegraph.bench.extras.Stock;
import dev.savegraph.bench.later.ConvertedLoad;
import dev.savegraph.dynamic.DynamicGraph;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** What the peers have no match for. The name of each figure is its row in the table. */
public final class FeatureTrials {
  // These contenders come in pairs, whose figures of one name are compared.
  public static final String KNOWN = "known";
  public static final String DORMANT = "dormant";
  public static final String SMALL = "100,000";
  public static final String LARGE = "1,000,000";

  /** Collections fall unevenly on calls this long, so their mean needs many of them. */
  private static final int MANY_TURNS = 16;

  private FeatureTrials() {}

  static void run(Workload town, int objects, String group, Path file) throws Exception {
    int size = Boolean.getBoolean(Trial.SMOKE) ? objects / 100 : objects;
    switch (group) {
      case KNOWN -> wands(group, Wands.KNOWING, size);
      case DORMANT -> wands(group, Wands.KEEPING, size);
      case "texts" -> growth("notes that share texts", Extras::board, Extras::copy, size);
      case "coordinates" -> growth("a set of coordinates", Extras::grid, Extras::copy, size);
      case "town" -> town(town, objects, file);
      case "conversion" -> {
        ConvertedLoad load = new ConvertedLoad(objects);
        Timer.time(
            group,
            objects,
            Map.of(
                "edited town: load a current save",
                load::current,
                "edited town: load an older save",
                load::older));
        load.check();
      }
      default -> extras(objects);
    }
  }

  private static void town(Workload town, int objects, Path file) throws Exception {
    SaveFormat format = town.format();
    Object root = town.build(objects);
    byte[] bytes = format.toBytes(root);
    format.save(root, file);
    Timer.time(
        "town",
        objects,
        Map.of(
            "town: save to bytes", () -> format.toBytes(root),
            "town: save to a file, synced",
                () -> {
                  format.save(root, file);
                  return file;
                },
            "town: load from bytes", () -> format.read(bytes),
            "town: load from a file", () -> format.read(file)));
    Timer.time(
        "town",
        objects,
        Map.of(
            "town: load into a new registry",
                () -> format.withRegistry(new Registry(format)).read(bytes),
            "town: `loadInto`", () -> format.loadInto(bytes, root)));
    Registry registry = new Registry(format);
    SaveFormat registering = format.withRegistry(registry);
    Object[] live = {registering.fromBytes(bytes, Object.class)};
    Callable<?> reload =
        () -> {
          registry.evict(live[0]);
          live[0] = registering.fromBytes(bytes, Object.class);
          return live;
        };
    Timer.time("town", objects, Map.of("town: evict, then load", reload));
    Trial.checkBytes(format, live[0], bytes);
    Trial.checkBytes(format, root, bytes);
    Trial.checkBytes(format, format.load(file, Object.class), bytes);
  }

  private static void wands(String contender, SaveFormat format, int wands) throws Exception {
    for (int people = wands / 100; people <= wands; people *= 10) {
      byte[] bytes = Wands.save(format, wands, people);
      Callable<byte[]> call = () -> format.toBytes(format.read(bytes));
      timeAlone(wands, contender, String.format(Locale.ROOT, "on %,d hosts", people), call);
      // Dormant data changes the order of the strings, which the untyped graph restores.
      if (!Arrays.equals(DynamicGraph.open(call.call()).toBytes(), bytes)) {
        throw new IllegalStateException("the save differs from the one that was loaded");
      }
    }
  }

  private static <T> void growth(String name, IntFunction<T> build, UnaryOperator<T> copy, int size)
      throws Exception {
    SaveFormat format = ExtrasSchema.FORMAT;
    for (int objects : List.of(size, 10 * size)) {
      String contender = objects == size ? SMALL : LARGE;
      T root = build.apply(objects);
      Callable<Object> roundTrip = () -> format.fromBytes(format.toBytes(root), Object.class);
      timeAlone(objects, contender, name + ": save and load", roundTrip);
      timeAlone(objects, contender, name + ": deep copy", () -> copy.apply(root));
      Trial.checkBytes(format, roundTrip.call(), format.toBytes(root));
    }
  }

  /** These calls do not take turns, or one would pay for the garbage of another. */
  private static void timeAlone(int objects, String contender, String name, Callable<?> call)
      throws Exception {
    Timer.age();
    Timer.time(objects, List.of(new Timer.Subject(contender, name, call)), MANY_TURNS);
  }

  private static void extras(int objects) throws Exception {
    SaveFormat format = ExtrasSchema.FORMAT;
    roundTrip("`any` values", format, Extras.bag(objects), objects);
    roundTrip("map with objects as keys", format, Extras.scores(objects), objects);
    Stock stock = Extras.stock(objects);
    Registry registry = new Registry(format);
    registry.addAll(stock);
    roundTrip(
        "cross references to live objects",
        format.withRegistry(registry),
        Extras.order(stock),
        objects);
  }

  private static void roundTrip(String name, SaveFormat format, Object root, int objects)
      throws Exception {
    byte[] bytes = format.toBytes(root);
    Timer.time(
        "extras",
        objects,
        Map.of(
            name + ": save",
            () -> format.toBytes(root),
            name + ": load",
            () -> format.read(bytes)));
    Trial.checkBytes(format, format.fromBytes(bytes, Object.class), bytes);
  }
}
