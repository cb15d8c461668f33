/** Joins add-ons to the schema of a game, so that a save and a load see one schema. */
@NullMarked
package dev.savegraph.internal.addon;

import org.jspecify.annotations.NullMarked;
