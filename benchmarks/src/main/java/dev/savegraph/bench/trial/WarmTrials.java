package dev.savegraph.bench.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.SaveFormat;
import dev.savegraph.bench.Fingerprint;
import dev.savegraph.bench.Mirror;
import dev.savegraph.bench.Serializer;
import dev.savegraph.bench.Workload;
import dev.savegraph.bench.trial.Timer.Subject;
import dev.savegraph.internal.concurrent.SecondThread;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Saves to bytes and loads from them, once the JIT has done its work. */
final class WarmTrials {
  /** A peer keeps its generated code and its buffers from one size to the next. */
  private static final Map<String, Serializer> SERIALIZERS = new HashMap<>();

  private WarmTrials() {}

  static void saveAndLoad(Workload workload, int objects, List<String> contenders)
      throws Exception {
    Object built = workload.build(objects);
    boolean isSavegraph = contenders.contains(Serializer.SAVEGRAPH);
    Object root = isSavegraph ? built : Mirror.of(built, workload.plainClasses());
    built = root; // Only one graph stays alive, whoever is timed.
    List<Serializer> checked = new ArrayList<>();
    List<Subject> subjects = new ArrayList<>();
    for (String contender : contenders) {
      Serializer serializer =
          SERIALIZERS.computeIfAbsent(contender, name -> Serializer.named(name, workload));
      checked.add(serializer);
      subjects.addAll(subjects(contender, serializer, built));
    }
    Timer.age();
    Timer.time(objects, subjects);

    // These come afterwards, where they cannot disturb the timings above, and need no new setup.
    boolean copies = contenders.contains("kryo") && objects <= 100_000;
    if (isSavegraph) {
      timeVariants(workload, objects, root, subjects);
    } else if (copies) {
      Timer.time(objects, List.of(new Subject("copy", "copy", () -> workload.copy(root))));
    }

    Trial.awaitPause();
    long fingerprint = Fingerprint.of(root, workload);
    for (Serializer serializer : checked) {
      Fingerprint.check(fingerprint, serializer.load(serializer.save(root)), workload);
    }
    if (copies) {
      Fingerprint.check(fingerprint, workload.copy(root), workload);
    } else if (isSavegraph) {
      Trial.checkBytes(workload.format(), root, workload.format().snapshot(root).toBytes());
    }
  }

  private static List<Subject> subjects(String contender, Serializer serializer, Object root) {
    byte[] bytes = serializer.save(root);
    return List.of(
        new Subject(contender, "save", () -> serializer.save(root)),
        new Subject(contender, "load", () -> serializer.load(bytes)));
  }

  /** One thread, the snapshot, and the JDK's coder. */
  private static void timeVariants(Workload workload, int objects, Object root, List<Subject> usual)
      throws Exception {
    List<Subject> subjects = new ArrayList<>();
    for (Subject each : usual) {
      subjects.add(new Subject(Serializer.ONE_THREAD, each.name(), () -> alone(each.call())));
    }
    if (objects == 100_000) {
      SaveFormat format = workload.format();
      subjects.add(new Subject(Serializer.SAVEGRAPH, "snapshot", () -> format.snapshot(root)));
    }
    String[] texts = workload.texts(root).toArray(String[]::new);
    if (texts.length > 0) {
      byte[][] encoded =
          Arrays.stream(texts).map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
      subjects.add(new Subject(Serializer.CODER, "save", () -> encode(texts)));
      subjects.add(new Subject(Serializer.CODER, "load", () -> decode(encoded)));
    }
    Timer.time(objects, subjects);
  }

  /** Runs a call as if the machine had no thread to spare. */
  private static Object alone(Callable<?> call) throws Exception {
    SecondThread.inject(task -> {});
    try {
      return call.call();
    } finally {
      SecondThread.inject(null);
    }
  }

  private static long encode(String[] texts) {
    long sum = 0;
    for (String text : texts) {
      byte[] bytes = text.getBytes(UTF_8);
      sum += bytes[bytes.length / 2];
    }
    return sum;
  }

  private static String[] decode(byte[][] encoded) {
    String[] texts = new String[encoded.length];
    Arrays.setAll(texts, i -> new String(encoded[i], UTF_8));
    return texts;
  }

  static void scale(Workload workload, int objects) throws Exception {
    Object plain = Mirror.of(timeSavegraph(workload, objects), workload.plainClasses());
    Timer.time("copy", objects, Map.of("copy", () -> workload.copy(plain)));
  }

  private static Object timeSavegraph(Workload workload, int objects) throws Exception {
    Object root = workload.build(objects);
    Serializer serializer = Serializer.of(workload.format());
    byte[] bytes = serializer.save(root);
    Timer.time(
        Serializer.SAVEGRAPH,
        objects,
        Map.of("save", () -> serializer.save(root), "load", () -> serializer.load(bytes)));
    Trial.checkBytes(workload.format(), serializer.load(bytes), bytes);
    return root;
  }
}
