/**
 * Runs a class's own serialization methods against lists of ordinary values, in place of a stream
 * of bytes that could name classes.
 */
@NullMarked
package dev.savegraph.internal.reflect.serial;

import org.jspecify.annotations.NullMarked;
