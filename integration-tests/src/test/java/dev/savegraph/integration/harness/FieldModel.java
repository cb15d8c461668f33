package dev.savegraph.integration.harness;

/**
 * A field of a class or struct.
 *
 * @param initial the default as it is written, or null
 */
public record FieldModel(String name, Shape shape, boolean isKey, String initial) {
  public FieldModel(String name, Shape shape) {
    this(name, shape, false, null);
  }

  public String text() {
    String declared = (isKey ? "key " : "") + name + ": " + shape.text();
    return declared + (initial == null ? "" : " = " + initial) + ";";
  }
}
