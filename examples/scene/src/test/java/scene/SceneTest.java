package scene;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.math.Vector3;
import dev.savegraph.derive.SchemaDeriver;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SceneTest {
  private static final Path SCHEMA = Path.of("src/main/save/scene.save");

  @TempDir Path folder;

  @Test
  void aLoadedLevelPlaysOnAsTheSavedOneDoes() {
    Level level = Camp.build(new Assets());
    level.play(30);
    Assets assets = new Assets();
    byte[] bytes = Saving.format(new Assets()).toBytes(level);
    Level loaded = Saving.format(assets).fromBytes(bytes, Level.class);
    level.play(100);
    loaded.play(100);

    assertThat(loaded.describe()).isEqualTo(level.describe());
    Model one = loaded.find("tent1").get(Model.class);
    Model two = loaded.find("tent2").get(Model.class);
    assertThat(one.owner()).isSameAs(loaded.find("tent1"));
    assertThat(one.mesh()).isSameAs(two.mesh()).isSameAs(assets.mesh("models/tent.g3db"));
    assertThat(one.tint()).isSameAs(two.tint());
    assertThat(loaded.find("torch1").get(Emitter.class).particles())
        .isSameAs(loaded.find("torch2").get(Emitter.class).particles());
  }

  @Test
  void derivingAgainChangesNothing() throws Exception {
    Path copy = Files.copy(SCHEMA, folder.resolve("scene.save"));

    SchemaDeriver.Result result = derive(List.of());

    assertThat(result.problems()).isEmpty();
    assertThat(result.written()).isEmpty();
    assertThat(copy).hasSameBinaryContentAs(SCHEMA);
  }

  @Test
  void theSchemaIsWhatDeriveWritesWithOneEdit() throws Exception {
    derive(List.of("scene.Mesh", "scene.Particles", "com.badlogic.gdx.utils.Array"));

    String edited =
        Files.readString(folder.resolve("scene.save"))
            .replace("Particles = string;", "Particles = ParticleState;");
    assertThat(Files.readString(SCHEMA)).startsWith(edited);
  }

  private SchemaDeriver.Result derive(List<String> externs) throws Exception {
    Path gdx = Path.of(Vector3.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<Path> classPath = List.of(Path.of("target/classes"), gdx);
    return SchemaDeriver.derive(
        new SchemaDeriver.Request(
            classPath, "Scene", List.of("scene.Level"), List.of(), externs, folder));
  }
}
