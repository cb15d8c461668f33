package dev.savegraph.bench.report;

import dev.savegraph.bench.Serializer;
import dev.savegraph.bench.Workload;
import dev.savegraph.bench.trial.FeatureTrials;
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
  static final List<String> ON_EVERY_JDK = List.of("warm", "small", "untuned", "first");

  static final List<String> REAL = List.of("air-routes", "ldtk");
  static final List<String> CONTENDERS = List.of("fory", Serializer.SAVEGRAPH, "kryo");

  private static final List<String> SCALABLE =
      List.of("town", "aged-town", "scene", "text", "tiles");
  private static final List<String> UNTUNED = List.of("factory", "galaxy", "circuit");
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
      case "small" -> inTurns("town", List.of(10), 256, List.of());
      case "untuned" -> {
        for (String workload : UNTUNED) {
          inTurns(workload, List.of(1000, MEDIUM), 1024, List.of());
        }
      }
      case "first" -> first();
      case "packed" -> {
        for (String workload : workloads()) {
          start(part, workload, MEDIUM, "all", heap(1024));
        }
      }
      case "heap" -> {
        List<String> compacting =
            List.of(
                "-Xms256m", "-Xmx256m", "-Xmn1m", "-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0");
        // Each gives a file of about 12 MB. Nothing is timed, so they run at once.
        finish(
            List.of(
                launch(part, "town", List.of(300_000), "all", compacting),
                launch(part, "text", List.of(45_000), "all", compacting),
                launch(part, "tiles", List.of(700_000), "all", compacting)));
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
        // Beside dormant data, a save of known objects would look for hosts too.
        start(part, "town", MEDIUM, FeatureTrials.KNOWN, heap(options.isSmoke ? 64 : 1024));
        start(part, "town", MEDIUM, FeatureTrials.DORMANT, heap(options.isSmoke ? 64 : 1024));
        for (String group : List.of("texts", "coordinates")) {
          start(part, "town", MEDIUM, group, heap(options.isSmoke ? 64 : 3072));
        }
      }
    }
    return figures;
  }

  private void warm() throws IOException, InterruptedException {
    for (String workload : workloads()) {
      List<String> guests = new ArrayList<>(List.of(Serializer.EXISTING));
      if (home.equals(options.jdks.get(0))) {
        guests.add("fory-shipped,kryo-shipped,java" + (workload.equals("town") ? ",protobuf" : ""));
      }
      boolean isReal = REAL.contains(workload);
      List<Integer> sizes =
          isReal
              ? List.of(MEDIUM)
              : options.isSmoke ? List.of(1000, MEDIUM) : List.of(1000, MEDIUM, 1_000_000);
      inTurns(workload, sizes, isReal || options.isSmoke ? 1024 : 3072, guests);
    }
  }

  /**
   * Gives each contender a JVM for all the sizes.
   *
   * @param guests the contenders of each further JVM, which is timed only at the medium size
   */
  private void inTurns(String workload, List<Integer> sizes, int megabytes, List<String> guests)
      throws IOException, InterruptedException {
    List<TrialJvm> jvms = new ArrayList<>();
    for (String contender : CONTENDERS) {
      jvms.add(launch("warm", workload, sizes, contender, heap(megabytes)));
    }
    List<Integer> medium =
        sizes.stream()
            .filter(size -> size <= MEDIUM)
            .map(size -> size == MEDIUM ? size : 0)
            .toList();
    for (String contenders : guests) {
      jvms.add(launch("warm", workload, medium, contenders, heap(megabytes)));
    }
    finish(jvms);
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

  private List<String> workloads() {
    return Stream.concat(SCALABLE.stream(), options.data == null ? Stream.empty() : REAL.stream())
        .toList();
  }

  private static List<String> heap(int megabytes) {
    return List.of(
        "-Xms" + megabytes + "m", "-Xmx" + megabytes + "m", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch");
  }

  private void start(
      String kind, String workload, int objects, String contender, List<String> flags)
      throws IOException, InterruptedException {
    finish(List.of(launch(kind, workload, List.of(objects), contender, flags)));
  }

  /** Lets the JVMs prepare and check at the same time, but warm up and measure one at a time. */
  private void finish(List<TrialJvm> jvms) throws IOException, InterruptedException {
    for (List<TrialJvm> running = jvms; !running.isEmpty(); ) {
      for (TrialJvm jvm : running) {
        jvm.awaitStop();
      }
      while (jvms.stream().anyMatch(jvm -> jvm.waitsAt(Trial.WAITING))) {
        for (TrialJvm jvm : jvms) {
          if (jvm.waitsAt(Trial.WAITING)) {
            jvm.resume();
            jvm.awaitStop();
          }
        }
      }
      running = jvms.stream().filter(jvm -> jvm.waitsAt(Trial.PAUSING)).toList();
      for (TrialJvm jvm : running) {
        jvm.resume();
      }
    }
    for (TrialJvm jvm : jvms) {
      String cell = String.join("\t", part, machine, jdk, jvm.workload, "");
      jvm.figures().forEach(line -> figures.add(Figure.parse(cell + line)));
    }
  }

  private TrialJvm launch(
      String kind, String workload, List<Integer> sizes, String contender, List<String> flags)
      throws IOException {
    String objects = String.join(",", sizes.stream().map(String::valueOf).toList());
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
            "-D" + Trial.FILE + "=" + options.work().resolve(workload + ".sav"),
            "-cp",
            System.getProperty("java.class.path"),
            Trial.class.getName(),
            kind,
            workload,
            objects,
            contender));
    String title = String.join(" ", jdk, kind, workload, objects, contender);
    return new TrialJvm(title, workload, command);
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
