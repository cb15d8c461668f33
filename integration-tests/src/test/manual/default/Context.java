class Context {
  SaveFormat format;
  SaveStore store;
  World world, coast, forest;
  Path path, folder, jsonPath, otherPath;
  byte[] png;

  void tellPlayer(String message) {}
}
