/** Reads and writes FlatBuffers tables and vectors, whatever they mean. */
@NullMarked
package dev.savegraph.internal.flat;

import org.jspecify.annotations.NullMarked;
