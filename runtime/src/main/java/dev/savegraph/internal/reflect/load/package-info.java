/** Makes and fills the objects of existing classes from their plain values and notes. */
@NullMarked
package dev.savegraph.internal.reflect.load;

import org.jspecify.annotations.NullMarked;
