/**
 * The library behind the commands that work on any save without its classes. This package is its
 * API.
 */
@NullMarked
package dev.savegraph.tools;

import org.jspecify.annotations.NullMarked;
