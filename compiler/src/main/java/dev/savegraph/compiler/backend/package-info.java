/** The interface that every output language implements. */
@NullMarked
package dev.savegraph.compiler.backend;

import org.jspecify.annotations.NullMarked;
