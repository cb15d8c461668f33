/** A schema that has passed every check. It is all that the lock and the back ends see. */
@NullMarked
package dev.savegraph.schema.model;

import org.jspecify.annotations.NullMarked;
