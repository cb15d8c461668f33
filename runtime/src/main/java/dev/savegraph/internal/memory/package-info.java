/** The memory budget, what happens when the heap is full, and prefetching. */
@NullMarked
package dev.savegraph.internal.memory;

import org.jspecify.annotations.NullMarked;
