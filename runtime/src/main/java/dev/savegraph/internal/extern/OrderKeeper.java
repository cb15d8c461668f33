package dev.savegraph.internal.extern;

/**
 * Marks a class that a load puts in the place of a hash table, whose own order would be another in
 * each run. It iterates in the saved order, and is saved as the table that it stands for.
 */
public interface OrderKeeper {}
