/** The Gradle plugin {@code dev.savegraph}, and its tasks. */
@NullMarked
package dev.savegraph.gradle;

import org.jspecify.annotations.NullMarked;
