package dev.savegraph.bench;

import java.util.zip.CRC32;

/** A peer with a CRC-32 of its bytes, which it keeps aside so as not to copy them. */
final class Checksummed implements Serializer {
  private final Serializer peer;
  private long expected;

  Checksummed(Serializer peer) {
    this.peer = peer;
  }

  @Override
  public byte[] save(Object root) {
    byte[] bytes = peer.save(root);
    expected = crc(bytes);
    return bytes;
  }

  @Override
  public Object load(byte[] bytes) {
    if (crc(bytes) != expected) {
      throw new IllegalStateException("these are not the bytes of the last save");
    }
    return peer.load(bytes);
  }

  private static long crc(byte[] bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return crc.getValue();
  }
}
