import town.*;

class Context {
  SaveFormat format;
  SaveData data;
  World world;
  Person ann;
  Path path;
  List<AddOn> enabledMods;

  void tellPlayer(String message) {}
}
