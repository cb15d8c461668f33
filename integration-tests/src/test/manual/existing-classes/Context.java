import com.acme.*;
import com.badlogic.gdx.utils.Array;

class Context {
  Assets assets;

  interface Assets {
    String pathOf(Mesh mesh);

    Mesh mesh(String path);
  }
}
