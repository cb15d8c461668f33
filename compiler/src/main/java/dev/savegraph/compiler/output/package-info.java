/** Brings folders of generated files up to date, and never touches a file of the user. */
@NullMarked
package dev.savegraph.compiler.output;

import org.jspecify.annotations.NullMarked;
