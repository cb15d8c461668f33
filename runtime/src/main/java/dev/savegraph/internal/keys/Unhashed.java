package dev.savegraph.internal.keys;

/**
 * Marks the stand-in for a set or map that tells its keys apart without {@code equals}, as a sorted
 * one does, and that will load as such a one.
 */
public interface Unhashed {}
