/** Quotes a user's text for messages. */
@NullMarked
package dev.savegraph.internal.text;

import org.jspecify.annotations.NullMarked;
