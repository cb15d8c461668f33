package engine;

/** Generated code can reach all of it. */
public final class Vector {
  public float x;
  public float y;
}
