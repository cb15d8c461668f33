/** How much memory a call may take, and what happens when the heap is full. */
@NullMarked
package dev.savegraph.internal.memory;

import org.jspecify.annotations.NullMarked;
