/** The checks that a graph of columns must pass, both when it is saved and when it is loaded. */
@NullMarked
package dev.savegraph.internal.validate;

import org.jspecify.annotations.NullMarked;
