package dev.savegraph.bench;

import org.apache.fory.Fory;

/**
 * Fory at its fastest: native mode, generated code, no schema evolution, a buffer that it keeps.
 * The plain classes turn tracking off for values and collections.
 */
final class ForySerializer implements Serializer {
  private final Fory fory;

  ForySerializer(Class<?> plainClasses, Setup setup) {
    boolean isCompact = setup == Setup.COMPACT;
    fory =
        Fory.builder()
            .withXlang(false)
            .withRefTracking(true)
            .withCompatible(setup == Setup.SHIPPED)
            .serializeEnumByName(setup == Setup.SHIPPED)
            .withClassVersionCheck(false)
            .withCodegen(setup != Setup.INTERPRETED)
            .withNumberCompressed(isCompact)
            .withStringCompressed(isCompact)
            .withBufferSizeLimitBytes(1 << 30)
            .withMaxDepth(5_000_000)
            .withMaxGraphMemoryBytes(16L << 30)
            .build();
    for (Class<?> type : Mirror.inspect(plainClasses).registered()) {
      if (!type.isArray() && !type.getName().startsWith("java.")) {
        fory.register(type);
      }
    }
  }

  @Override
  public byte[] save(Object root) {
    return fory.serialize(root);
  }

  @Override
  public Object load(byte[] bytes) {
    return fory.deserialize(bytes);
  }
}
