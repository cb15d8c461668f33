package dev.savegraph;

/** An object that brings its saved fields up to date before they are read. */
public interface BeforeSave {
  /**
   * Called once in each save that holds this object, on the thread that takes the snapshot. It may
   * change any object, and the save has those changes.
   */
  void beforeSave(SaveContext context);
}
