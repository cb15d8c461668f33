/** A codec for each kind of type, which moves its Java values to and from a column. */
@NullMarked
package dev.savegraph.internal.codec;

import org.jspecify.annotations.NullMarked;
