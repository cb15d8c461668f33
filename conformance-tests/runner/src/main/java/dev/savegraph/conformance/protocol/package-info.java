/** The messages between the runner and an adapter, which conformance-tests/README.md specifies. */
@NullMarked
package dev.savegraph.conformance.protocol;

import org.jspecify.annotations.NullMarked;
