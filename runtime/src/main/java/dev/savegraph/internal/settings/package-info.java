/** The settings of a format, as a save and a load see them. */
@NullMarked
package dev.savegraph.internal.settings;

import org.jspecify.annotations.NullMarked;
