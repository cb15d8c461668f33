import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import town.TownSchema;
import town.World;

/** Java's side of Contender.cs. Arguments: save or load; the town's file. */
class JavaTimes {
  private static final long TURN_NANOS = 250_000_000;

  public static void main(String[] args) throws Exception {
    boolean saves = args[0].equals("save");
    byte[] bytes = Files.readAllBytes(Path.of(args[1]));
    World world = TownSchema.FORMAT.fromBytes(bytes, World.class);
    BufferedReader turns = new BufferedReader(new InputStreamReader(System.in));
    while (turns.readLine() != null) {
      int calls = 0;
      long start = System.nanoTime();
      for (; System.nanoTime() - start < TURN_NANOS; calls++) {
        Reference.reachabilityFence(
            saves ? TownSchema.FORMAT.toBytes(world) : TownSchema.FORMAT.fromBytes(bytes, World.class));
      }
      double elapsed = (System.nanoTime() - start) / 1e6;
      long cpu = ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
      System.out.println(calls + " " + elapsed + " " + cpu);
    }
    Reference.reachabilityFence(world);
  }
}
