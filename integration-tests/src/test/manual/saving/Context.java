class Context {
  SaveFormat format;
  World world;
  Session session;
  Person ann;
  Path path;
  byte[] png;
  Audio audio;
  Engine engine;

  interface Sound {
    float volume();
  }

  interface Audio {
    Sound open(String name, float volume);
  }

  interface Engine {
    void dispose(Object object);
  }
}
