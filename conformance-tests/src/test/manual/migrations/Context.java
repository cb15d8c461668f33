class Context {
  Path path;
}
