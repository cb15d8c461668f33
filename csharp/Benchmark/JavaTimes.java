import java.lang.ref.Reference;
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
  public static void main(String[] args) throws Exception {
    byte[] bytes = Files.readAllBytes(Path.of(args[0]));
    World world = TownSchema.FORMAT.fromBytes(bytes, World.class);
    long span = Long.parseLong(args[1]) * 1_000_000_000;
    time("java save", () -> TownSchema.FORMAT.toBytes(world), span);
    time("java load", () -> TownSchema.FORMAT.fromBytes(bytes, World.class), span);
    Reference.reachabilityFence(world);
  }

  static void time(String name, Supplier<Object> call, long span) {
    List<Double> times = new ArrayList<>();
    long before = 0;
    for (int pass = 0; pass < 2; pass++) {
      times.clear();
      before = cpuMillis();
      for (long first = System.nanoTime(); System.nanoTime() - first < span || times.size() < 5; ) {
        long start = System.nanoTime();
        Reference.reachabilityFence(call.get());
        times.add((System.nanoTime() - start) / 1e6);
      }
    }
    double cpu = (double) (cpuMillis() - before) / times.size();
    times.sort(null);
    double mean = times.stream().mapToDouble(time -> time).average().orElseThrow();
    String form = "%-16s mean %6.1f ms   median %6.1f   CPU %6.1f%n";
    System.out.printf(Locale.ROOT, form, name, mean, times.get(times.size() / 2), cpu);
  }

  static long cpuMillis() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
  }
}
