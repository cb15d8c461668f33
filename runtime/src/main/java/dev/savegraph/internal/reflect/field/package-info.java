/** The fields of existing types: their Java types, their side fields, and how they are copied. */
@NullMarked
package dev.savegraph.internal.reflect.field;

import org.jspecify.annotations.NullMarked;
