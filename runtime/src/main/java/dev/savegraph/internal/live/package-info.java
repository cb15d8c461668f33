/**
 * Objects that are in use: the registry of their keys, and the backup that undoes a failed load.
 */
@NullMarked
package dev.savegraph.internal.live;

import org.jspecify.annotations.NullMarked;
