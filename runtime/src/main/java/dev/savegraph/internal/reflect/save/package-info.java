/** Turns the fields of existing classes into plain values and notes. */
@NullMarked
package dev.savegraph.internal.reflect.save;

import org.jspecify.annotations.NullMarked;
