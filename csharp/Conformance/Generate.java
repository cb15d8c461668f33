import dev.savegraph.cli.Main;
import java.io.OutputStream;

/** Generates C# into each schema's folder, in one JVM, since starting one takes most of the time. */
class Generate {
  public static void main(String[] folders) {
    for (String folder : folders) {
      String[] arguments = {"compile", folder, "--locked", "--csharp", folder + "/csharp"};
      if (Main.run(OutputStream.nullOutputStream(), System.err, arguments) != 0) {
        System.exit(1);
      }
    }
  }
}
