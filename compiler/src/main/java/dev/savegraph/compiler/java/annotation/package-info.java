/** The annotations for Java, which its back end and derive share. */
@NullMarked
package dev.savegraph.compiler.java.annotation;

import org.jspecify.annotations.NullMarked;
