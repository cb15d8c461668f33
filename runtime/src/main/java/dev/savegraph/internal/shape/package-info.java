/** The types and fields of an untyped graph, under all their names and at each step of a load. */
@NullMarked
package dev.savegraph.internal.shape;

import org.jspecify.annotations.NullMarked;
