package engine;

/** A superclass that the schema does not name. */
abstract class Named {
  private String name = "";

  void setTitle(String title) {
    name = title;
  }

  String title() {
    return name;
  }
}
