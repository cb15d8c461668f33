/** A schema as lines of text, and the rules and limits that every schema keeps. */
@NullMarked
package dev.savegraph.internal.schema;

import org.jspecify.annotations.NullMarked;
