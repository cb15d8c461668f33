package dev.savegraph.bench;

/** How a peer is configured. */
enum Setup {
  /** As fast as it gets. */
  FASTEST,

  /** The same, with its encodings that save room. */
  COMPACT,

  /** The same as the fastest, but without generating code, which delays a first call. */
  INTERPRETED,

  /** As a game would ship it: able to load the saves of older classes. */
  SHIPPED
}
