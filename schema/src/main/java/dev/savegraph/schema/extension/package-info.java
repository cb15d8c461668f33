/**
 * How an output language adds its annotations and hints to the front end, which knows none itself.
 */
@NullMarked
package dev.savegraph.schema.extension;

import org.jspecify.annotations.NullMarked;
