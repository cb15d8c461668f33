package dev.savegraph.binding;

/**
 * The binding of a class whose fields have only generated types. Its loops go through collections
 * and structs, straight into and out of the columns.
 *
 * <p>They meet objects and strings in the order of the runtime's codecs, one column after another,
 * so that a graph has the same bytes whichever way it is saved.
 *
 * <p>The loops check nothing. Where one throws, as for a null, the runtime takes the same objects
 * through {@link #save}, and its own checks then name the place and the cause.
 */
public abstract class LoopBinding extends ClassBinding {
  protected LoopBinding(Class<?> javaType) {
    super(javaType);
  }

  /** Writes a row for each object between the two positions. */
  public abstract void write(Object[] objects, int from, int to, ColumnWriter out);

  /** Gives the objects between the two positions the rows from {@code firstRow}. */
  public abstract void read(Object[] objects, int from, int to, int firstRow, ColumnReader in);

  /** Reads a little of what {@link #write} will, in a graph that does not fit the cache. */
  public void prefetch(Object[] objects, int from, int to, ColumnWriter out) {}
}
