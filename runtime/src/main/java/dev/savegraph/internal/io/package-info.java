/** Reads files, replaces them atomically, and locks folders. It knows nothing of their content. */
@NullMarked
package dev.savegraph.internal.io;

import org.jspecify.annotations.NullMarked;
