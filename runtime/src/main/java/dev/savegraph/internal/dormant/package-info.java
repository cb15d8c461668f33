/**
 * Data that a format does not know, kept from a load to the later saves.
 *
 * <p>A load converts the file to a {@link dev.savegraph.internal.dormant.UnionSchema}, which is the
 * format's schema with all the unknown declarations added. A {@code DormantPartition} then gives
 * the known part to the loader, and each object that has a share in the rest gets a {@code
 * Hosting}. A save that meets such objects puts the two parts together again in a {@code
 * DormantMerge}.
 */
@NullMarked
package dev.savegraph.internal.dormant;

import org.jspecify.annotations.NullMarked;
