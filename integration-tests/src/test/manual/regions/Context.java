class Context {
  SaveFormat format;
  Registry live;
  Person ann, bob;
  Path path, northPath, southPath;
}
