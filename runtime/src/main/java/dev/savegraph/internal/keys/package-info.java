/** The keys of sets and maps: that they are distinct, and how many share a hash. */
@NullMarked
package dev.savegraph.internal.keys;

import org.jspecify.annotations.NullMarked;
