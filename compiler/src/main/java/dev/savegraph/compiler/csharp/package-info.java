/** The back end that generates C# for the runtime in the folder {@code csharp}. */
@NullMarked
package dev.savegraph.compiler.csharp;

import org.jspecify.annotations.NullMarked;
