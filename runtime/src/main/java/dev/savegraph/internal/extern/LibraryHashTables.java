package dev.savegraph.internal.extern;

import java.util.Collection;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the supplier of a filled adapter also implements, if the adapter is for a library's hash
 * tables.
 */
public interface LibraryHashTables {
  /** Whether a table would iterate in another order after a load, given that test of its keys. */
  boolean losesOrder(Object table, Predicate<Collection<?>> haveStableHashes);

  /** An empty {@link OrderKeeper} for tables of exactly this class; null if there is none. */
  @Nullable Object newOrderKeeper(Class<?> type);
}
