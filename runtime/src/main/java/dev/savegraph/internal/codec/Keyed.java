package dev.savegraph.internal.codec;

/** Stands for an object by its key alone: a link, or an outside object of an untyped graph. */
public interface Keyed {
  /** A {@link Long} or a {@link String}. */
  Object key();
}
