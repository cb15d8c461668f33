/**
 * The contract between the runtime and generated code. Applications do not call it. Code that was
 * generated for another {@linkplain dev.savegraph.binding.SchemaBinding#CONTRACT contract} is
 * refused.
 */
@NullMarked
package dev.savegraph.binding;

import org.jspecify.annotations.NullMarked;
