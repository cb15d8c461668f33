/** The rules of the language: resolves the names in syntax trees, and builds the model. */
@NullMarked
package dev.savegraph.schema.check;

import org.jspecify.annotations.NullMarked;
