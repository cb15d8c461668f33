/**
 * Extern types, whose values an adapter turns into a stored type, and the adapters for JDK types.
 */
@NullMarked
package dev.savegraph.internal.extern;

import org.jspecify.annotations.NullMarked;
