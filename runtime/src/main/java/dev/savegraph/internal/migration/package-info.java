/** Runs the steps that a save lacks on its untyped graph. */
@NullMarked
package dev.savegraph.internal.migration;

import org.jspecify.annotations.NullMarked;
