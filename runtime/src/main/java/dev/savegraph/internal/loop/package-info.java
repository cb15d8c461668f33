/** Runs the generated loops of a class against its columns. */
@NullMarked
package dev.savegraph.internal.loop;

import org.jspecify.annotations.NullMarked;
