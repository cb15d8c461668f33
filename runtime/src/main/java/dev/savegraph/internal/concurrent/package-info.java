/** The second thread of a large save or load, and waits that outlast an interrupt. */
@NullMarked
package dev.savegraph.internal.concurrent;

import org.jspecify.annotations.NullMarked;
