class Context {
  SaveFormat format;
  Path path;
}
