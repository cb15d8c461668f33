import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;

class Context {
  SaveFormat format;
  Kryo kryo;

  record Player(int level, String name) {}
}
