package dev.savegraph.bench.report;

import dev.savegraph.bench.Serializer;
import dev.savegraph.bench.Workload;
import dev.savegraph.bench.trial.Trial;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/** Starts the JVMs of one part on one JDK. */
final class Plan {
  static final List<String> PARTS =
      List.of("warm", "small", "untuned", "first", "packed", "heap", "scale", "features");

  /** The other parts run on the first JDK only. */
  static final List<String> ON_EVERY_JDK = List.of("warm", "small", "first");

  static final List<String> REAL = List.of("air-routes", "ldtk");
  static final List<String> CONTENDERS = List.of("fory", Serializer.SAVEGRAPH, "kryo");

  private static final List<String> SCALABLE =
      List.of("town", "aged-town", "scene", "text", "tiles");
  private static final int MEDIUM = 100_000;
  private static final int NEW_JVMS = 3;

  private final Options options;
  private final Path home;
  private final String part;
  private final String jdk;
  private final String machine = machine();
  private final List<Figure> figures = new ArrayList<>();

  Plan(Options options, Path home, String part) throws IOException {
    this.options = options;
    this.home = home;
    this.part = part;
    Properties release = new Properties();
    release.load(new StringReader(Files.readString(home.resolve("release"))));
    jdk = "JDK " + release.getProperty("JAVA_VERSION", "").replace("\"", "");
  }

  List<Figure> run() throws IOException, InterruptedException {
    switch (part) {
      case "warm" -> warm();
      case "small" -> inTurns("town", 10, CONTENDERS);
      case "untuned" -> {
        inTurns("factory", 1000, CONTENDERS);
        inTurns("factory", MEDIUM, CONTENDERS);
      }
      case "first" -> first();
      case "packed" -> {
        for (String workload : workloads(MEDIUM)) {
          start(part, workload, MEDIUM, "all", heap(1024));
        }
      }
      case "heap" -> {
        List<String> compacting =
            List.of(
                "-Xms256m", "-Xmx256m", "-Xmn1m", "-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0");
        // Each gives a file of about 12 MB.
        start(part, "town", 300_000, "all", compacting);
        start(part, "text", 45_000, "all", compacting);
        start(part, "tiles", 700_000, "all", compacting);
      }
      case "scale" -> {
        int smaller = options.isSmoke ? 1000 : 1_000_000;
        start(part, "town", smaller, "all", heap(800));
        start(part, "town", 10 * smaller, "all", heap(options.isSmoke ? 800 : 8000));
      }
      default -> {
        for (String group : List.of("town", "conversion", "extras")) {
          start(part, "town", MEDIUM, group, heap(1024));
        }
      }
    }
    return figures;
  }

  private void warm() throws IOException, InterruptedException {
    for (int objects : options.isSmoke ? List.of(MEDIUM) : List.of(1000, MEDIUM, 1_000_000)) {
      for (String workload : workloads(objects)) {
        List<String> contenders = new ArrayList<>(CONTENDERS);
        if (objects == MEDIUM && home.equals(options.jdks.get(0))) {
          contenders.addAll(
              workload.equals("town")
                  ? List.of("savegraph-existing", "protobuf", "java")
                  : List.of("java"));
        }
        inTurns(workload, objects, contenders);
      }
    }
  }

  /** Warms the contenders up one after another, and then times them in turns. */
  private void inTurns(String workload, int objects, List<String> contenders)
      throws IOException, InterruptedException {
    List<String> flags = heap(objects < MEDIUM ? 256 : objects == MEDIUM ? 1024 : 3072);
    List<TrialJvm> jvms = new ArrayList<>();
    for (String contender : contenders) {
      jvms.add(launch("warm", workload, objects, contender, flags));
    }
    finish(jvms, workload, objects);
  }

  private void first() throws IOException, InterruptedException {
    List<String> flags = List.of("-Xms1g", "-Xmx1g", "-XX:+UseG1GC");
    for (int objects : List.of(1000, MEDIUM)) {
      for (int i = 0; i < (options.isSmoke ? 1 : NEW_JVMS); i++) {
        for (String contender : List.of("fory", "fory-interpreted", Serializer.SAVEGRAPH, "kryo")) {
          start("first-save", "town", objects, contender, flags);
          start("first-load", "town", objects, contender, flags);
        }
      }
    }
  }

  private List<String> workloads(int objects) {
    boolean withReal = objects == MEDIUM && options.data != null;
    return Stream.concat(SCALABLE.stream(), withReal ? REAL.stream() : Stream.empty()).toList();
  }

  private static List<String> heap(int megabytes) {
    return List.of(
        "-Xms" + megabytes + "m", "-Xmx" + megabytes + "m", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch");
  }

  private void start(
      String kind, String workload, int objects, String contender, List<String> flags)
      throws IOException, InterruptedException {
    finish(List.of(launch(kind, workload, objects, contender, flags)), workload, objects);
  }

  private void finish(List<TrialJvm> jvms, String workload, int objects)
      throws IOException, InterruptedException {
    for (boolean any = true; any; ) {
      any = false;
      for (TrialJvm jvm : jvms) {
        any |= jvm.takeTurn();
      }
    }
    String cell = String.join("\t", part, machine, jdk, workload, "" + objects, "");
    for (TrialJvm jvm : jvms) {
      jvm.figures().forEach(line -> figures.add(Figure.parse(cell + line)));
    }
  }

  private TrialJvm launch(
      String kind, String workload, int objects, String contender, List<String> flags)
      throws IOException {
    List<String> command = new ArrayList<>(List.of(home.resolve("bin/java").toString()));
    command.addAll(flags);
    command.addAll(
        List.of(
            "-Xss1g", // The peers recurse over references.
            "--add-opens=java.base/java.lang.invoke=ALL-UNNAMED",
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "-Djmh.ignoreLock=true",
            "-Djmh.blackhole.autoDetect=false",
            "-D" + Workload.DATA + "=" + options.data,
            "-D" + Trial.SMOKE + "=" + options.isSmoke,
            "-D" + Trial.FILE + "=" + options.work().resolve("trial.sav"),
            "-cp",
            System.getProperty("java.class.path"),
            Trial.class.getName(),
            kind,
            workload,
            "" + objects,
            contender));
    String title = String.join(" ", jdk, kind, workload, "" + objects, contender);
    return new TrialJvm(title, command);
  }

  private static String machine() throws IOException {
    Path cpus = Path.of("/proc/cpuinfo");
    List<String> lines = Files.exists(cpus) ? Files.readAllLines(cpus) : List.of();
    String model =
        lines.stream()
            .filter(line -> line.startsWith("model name"))
            .map(line -> line.substring(line.indexOf(':') + 1).strip())
            .findFirst()
            .orElse(System.getProperty("os.arch"));
    return Runtime.getRuntime().availableProcessors()
        + " cores of "
        + model
        + ", "
        + System.getProperty("os.name");
  }
}
