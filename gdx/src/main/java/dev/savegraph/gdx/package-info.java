/** Adapters for the classes of libGDX and Ashley that their fields alone would not bring back. */
@NullMarked
package dev.savegraph.gdx;

import org.jspecify.annotations.NullMarked;
