/** Questions about Java classes, which reflection answers. */
@NullMarked
package dev.savegraph.internal.reflect.classes;

import org.jspecify.annotations.NullMarked;
