/** Objects by their keys, such as those that are live. */
@NullMarked
package dev.savegraph.internal.registry;

import org.jspecify.annotations.NullMarked;
