/** Decides who uses a store's slots when: autosaves, other threads, stores and processes. */
@NullMarked
package dev.savegraph.internal.schedule;

import org.jspecify.annotations.NullMarked;
