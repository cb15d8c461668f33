/**
 * Turns the text of a schema into a checked type model, or into diagnostics. It serves the
 * compiler, and may change in any release.
 */
@NullMarked
package dev.savegraph.schema;

import org.jspecify.annotations.NullMarked;
