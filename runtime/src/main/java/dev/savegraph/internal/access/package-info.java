/**
 * Lets the runtime use members of public classes that are not part of the API. Each class here is
 * implemented inside the package whose members it opens, as the JDK does for its own.
 */
@NullMarked
package dev.savegraph.internal.access;

import org.jspecify.annotations.NullMarked;
