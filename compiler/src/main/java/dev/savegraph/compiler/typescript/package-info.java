/** The back end that generates static types for the TypeScript package. */
@NullMarked
package dev.savegraph.compiler.typescript;

import org.jspecify.annotations.NullMarked;
