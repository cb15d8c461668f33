class Person extends PersonBase {
  void greet(Person other) {}
}
