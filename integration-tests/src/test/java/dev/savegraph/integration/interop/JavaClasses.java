package dev.savegraph.integration.interop;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.error.SaveException;
import java.util.Map;

/** The Java runtime with generated classes. */
final class JavaClasses implements Implementation {
  @Override
  public Map<String, byte[]> rewrite(Sample sample, byte[] file) throws Refusal {
    SaveData data;
    try {
      data = sample.load(file);
    } catch (SaveException e) {
      throw new Refusal(e);
    }
    sample.assertIs(data);
    SaveFormat format = sample.format().withOutsideTargets();
    return Map.of("Java", format.toBytes(data), "packed Java", format.withPacking().toBytes(data));
  }
}
