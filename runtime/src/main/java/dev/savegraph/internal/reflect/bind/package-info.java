/** Binds existing classes, externs and constants to a schema, and reports what does not fit. */
@NullMarked
package dev.savegraph.internal.reflect.bind;

import org.jspecify.annotations.NullMarked;
