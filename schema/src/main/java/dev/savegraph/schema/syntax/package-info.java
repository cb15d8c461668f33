/** Reads one file into a syntax tree, and goes on after a mistake. */
@NullMarked
package dev.savegraph.schema.syntax;

import org.jspecify.annotations.NullMarked;
