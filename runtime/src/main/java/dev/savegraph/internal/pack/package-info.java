/** Makes runs of numbers compress well, and deflates them. */
@NullMarked
package dev.savegraph.internal.pack;

import org.jspecify.annotations.NullMarked;
