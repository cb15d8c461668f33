import dev.savegraph.bench.Workload;
import java.nio.file.Path;

/** Saves the town of the benchmarks: WriteTown.java OBJECTS FILE.sav */
class WriteTown {
  public static void main(String[] args) throws Exception {
    Workload town = Workload.named("town");
    town.format().save(town.build(Integer.parseInt(args[0])), Path.of(args[1]));
  }
}
