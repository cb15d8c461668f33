/** What a walk over objects keeps track of: the objects that it has met, and which to read next. */
@NullMarked
package dev.savegraph.internal.walk;

import org.jspecify.annotations.NullMarked;
