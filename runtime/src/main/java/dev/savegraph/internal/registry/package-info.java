/** The live objects by their keys. */
@NullMarked
package dev.savegraph.internal.registry;

import org.jspecify.annotations.NullMarked;
