import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import town.TownSchema;
import town.World;

/** Times Java as Program.cs times C#. Arguments: the town's file; the seconds for each figure. */
class JavaTimes {
  static volatile Object result;

  public static void main(String[] args) throws Exception {
    byte[] bytes = Files.readAllBytes(Path.of(args[0]));
    World world = TownSchema.FORMAT.fromBytes(bytes, World.class);
    long span = Long.parseLong(args[1]) * 1_000_000_000;
    String save = time(() -> TownSchema.FORMAT.toBytes(world), span);
    String load = time(() -> TownSchema.FORMAT.fromBytes(bytes, World.class), span);
    System.out.printf("%-10s save %s   load %s%n", "java", save, load);
  }

  static String time(Supplier<Object> call, long span) {
    List<Double> times = new ArrayList<>();
    long before = 0;
    for (int pass = 0; pass < 2; pass++) {
      times.clear();
      before = cpuMillis();
      for (long first = System.nanoTime(); System.nanoTime() - first < span || times.size() < 5; ) {
        long start = System.nanoTime();
        result = call.get();
        times.add((System.nanoTime() - start) / 1e6);
      }
    }
    double cpu = (double) (cpuMillis() - before) / times.size();
    times.sort(null);
    int n = times.size();
    String form = "%6.1f ms (%.1f to %.1f), CPU %.1f";
    return String.format(
        Locale.ROOT, form, times.get(n / 2), times.get(n / 4), times.get(3 * n / 4), cpu);
  }

  static long cpuMillis() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
  }
}
