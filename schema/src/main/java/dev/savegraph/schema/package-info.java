/**
 * Reads the text of a schema into an analysis and, if it has no errors, into a checked model. It
 * knows no output language. It serves the compiler and editors, and may change in any release.
 */
@NullMarked
package dev.savegraph.schema;

import org.jspecify.annotations.NullMarked;
