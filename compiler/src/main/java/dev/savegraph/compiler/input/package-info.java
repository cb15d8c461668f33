/** Finds the files of a schema and its lock on disk. */
@NullMarked
package dev.savegraph.compiler.input;

import org.jspecify.annotations.NullMarked;
