package dev.savegraph.integration.programs;

import dev.savegraph.SaveFormat;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** One stage of all the programs of {@link ProgramsTest}, in a JVM of its own. */
public final class ProgramRunner {
  static final String FAILED = "failed: ";

  private ProgramRunner() {}

  /** The arguments are the stage, the folder of the saves, and the names of the programs. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[1]);
    for (String name : Arrays.asList(arguments).subList(2, arguments.length)) {
      String told;
      try {
        told = run(arguments[0], folder, name);
      } catch (Exception | LinkageError | StackOverflowError e) {
        StringWriter trace = new StringWriter();
        e.printStackTrace(new PrintWriter(trace));
        told = FAILED + trace;
      }
      Files.writeString(folder.resolve(name + "." + arguments[0] + ".txt"), told);
    }
  }

  private static String run(String stage, Path folder, String name)
      throws IOException, ReflectiveOperationException {
    Class<?> type = Class.forName(name + ".World", false, ProgramRunner.class.getClassLoader());
    SaveFormat format =
        (SaveFormat) Class.forName(name + ".GameSchema").getField("FORMAT").get(null);
    if (method(type, "setUp") != null) {
      format = (SaveFormat) method(type, "setUp").invoke(null, format);
    }
    Path first = folder.resolve(name + ".sav");
    Path second = folder.resolve(name + ".2.sav");
    Object world =
        stage.equals("save")
            ? method(type, "make").invoke(null)
            : format.load(stage.equals("load") ? first : second, type);
    if (!stage.equals("reload")) {
      format.save(world, stage.equals("save") ? first : second);
    }
    return (String) method(type, "play").invoke(world);
  }

  private static Method method(Class<?> type, String name) {
    for (Method method : type.getDeclaredMethods()) {
      if (method.getName().equals(name)) {
        method.setAccessible(true);
        return method;
      }
    }
    return null;
  }
}
