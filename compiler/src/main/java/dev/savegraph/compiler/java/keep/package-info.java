/** Tells shrinkers and native-image what the runtime finds by reflection. */
@NullMarked
package dev.savegraph.compiler.java.keep;

import org.jspecify.annotations.NullMarked;
