/** The objects that {@code loadInto} overwrites, and the backup that undoes it if it fails. */
@NullMarked
package dev.savegraph.internal.live;

import org.jspecify.annotations.NullMarked;
