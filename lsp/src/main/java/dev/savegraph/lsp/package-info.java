/** The language server. Only {@link dev.savegraph.lsp.SchemaServer} is used from outside. */
@NullMarked
package dev.savegraph.lsp;

import org.jspecify.annotations.NullMarked;
