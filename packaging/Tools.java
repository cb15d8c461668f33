import dev.savegraph.tools.CheckedSave;
import dev.savegraph.tools.Diff;
import dev.savegraph.tools.Inspection;
import dev.savegraph.tools.JsonExport;
import dev.savegraph.tools.JsonImport;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs each tool on a save, and prints its JSON. */
final class Tools {
  public static void main(String[] args) throws Exception {
    Path json = Path.of("tools.json");
    Path copy = Path.of("tools.sav");
    CheckedSave save = CheckedSave.read(Path.of(args[0]));
    System.out.print(Inspection.report(save));
    JsonExport.write(save, json);
    JsonImport.read(json, save.schema()).write(copy);
    Diff.compare(save, CheckedSave.read(copy), System.out::println);
    System.out.print(Files.readString(json));
  }
}
