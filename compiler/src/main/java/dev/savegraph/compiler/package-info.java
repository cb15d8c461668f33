/**
 * The compiler's one entry point, which the command line and the build plugins call. It may change
 * in any release.
 */
@NullMarked
package dev.savegraph.compiler;

import org.jspecify.annotations.NullMarked;
