/**
 * Saves without their classes, as tools and migrations see them. Start with {@link
 * dev.savegraph.dynamic.DynamicGraph}.
 */
@NullMarked
package dev.savegraph.dynamic;

import org.jspecify.annotations.NullMarked;
