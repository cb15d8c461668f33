/** Reads the classes of a class path without running any of their code. */
@NullMarked
package dev.savegraph.derive.classfile;

import org.jspecify.annotations.NullMarked;
