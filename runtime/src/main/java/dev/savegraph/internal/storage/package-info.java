/** The storages that ship with Savegraph. */
@NullMarked
package dev.savegraph.internal.storage;

import org.jspecify.annotations.NullMarked;
