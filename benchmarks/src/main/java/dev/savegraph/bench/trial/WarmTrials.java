package dev.savegraph.bench.trial;

import dev.savegraph.SaveFormat;
import dev.savegraph.bench.Fingerprint;
import dev.savegraph.bench.Mirror;
import dev.savegraph.bench.Serializer;
import dev.savegraph.bench.Workload;
import java.util.Map;

/** Saves to bytes and loads from them, once the JIT has done its work. */
final class WarmTrials {
  private WarmTrials() {}

  static void saveAndLoad(Workload workload, int objects, String contender) throws Exception {
    Object built = workload.build(objects);
    boolean isSavegraph = contender.equals(Serializer.SAVEGRAPH);
    Object root = isSavegraph ? built : Mirror.of(built, workload.plainClasses());
    built = root; // Only one graph stays alive, whoever is timed.
    Serializer serializer = Serializer.named(contender, workload);
    byte[] bytes = serializer.save(built);
    Timer.time(
        contender,
        objects,
        Map.of("save", () -> serializer.save(root), "load", () -> serializer.load(bytes)));
    long fingerprint = Fingerprint.of(root, workload);
    Fingerprint.check(fingerprint, serializer.load(serializer.save(root)), workload);
    // These come afterwards, where they cannot disturb the timings above, and need no new setup.
    if (isSavegraph && objects == 100_000) {
      SaveFormat format = workload.format();
      Timer.time(contender, objects, Map.of("snapshot", () -> format.snapshot(root)));
      Fingerprint.check(fingerprint, serializer.load(format.snapshot(root).toBytes()), workload);
    } else if (contender.equals("kryo") && objects <= 100_000) {
      Timer.time("copy", objects, Map.of("copy", () -> workload.copy(root)));
      Fingerprint.check(fingerprint, workload.copy(root), workload);
    }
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
