package dev.savegraph.bench;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.bench.town.ProtobufTown;

/** A way to turn a graph into bytes and back. */
public interface Serializer {
  String SAVEGRAPH = "savegraph";

  /** Savegraph without its second thread. */
  String ONE_THREAD = "savegraph-one-thread";

  /** The JDK's UTF-8 coder alone, on the strings of a graph. */
  String CODER = "utf-8";

  /** Savegraph on the plain classes, with the schema that {@code derive} writes for them. */
  String EXISTING = "savegraph-existing";

  static Serializer named(String name, Workload workload) {
    return switch (name) {
      case SAVEGRAPH -> of(workload.format());
      case EXISTING -> of(workload.plainFormat());
      case "fory" -> new ForySerializer(workload.plainClasses(), Setup.FASTEST);
      case "fory-compact" -> new ForySerializer(workload.plainClasses(), Setup.COMPACT);
      case "fory-interpreted" -> new ForySerializer(workload.plainClasses(), Setup.INTERPRETED);
      case "fory-shipped" ->
          new Checksummed(new ForySerializer(workload.plainClasses(), Setup.SHIPPED));
      case "kryo" -> new KryoSerializer(workload.plainClasses(), Setup.FASTEST);
      case "kryo-compact" -> new KryoSerializer(workload.plainClasses(), Setup.COMPACT);
      case "kryo-shipped" ->
          new Checksummed(new KryoSerializer(workload.plainClasses(), Setup.SHIPPED));
      case "java" -> new JavaSerializer();
      case "protobuf" -> new ProtobufTown();
      default -> throw new IllegalArgumentException("there is no serializer " + name);
    };
  }

  static Serializer of(SaveFormat format) {
    return new Serializer() {
      @Override
      public byte[] save(Object root) {
        return format.toBytes(root);
      }

      @Override
      public Object load(byte[] bytes) {
        return format.read(bytes).get(SaveData.MAIN, Object.class);
      }
    };
  }

  byte[] save(Object root);

  Object load(byte[] bytes);
}
