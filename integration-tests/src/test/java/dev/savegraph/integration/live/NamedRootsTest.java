package dev.savegraph.integration.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveData;
import dev.savegraph.error.IncompatibleSaveException;
import java.util.List;
import org.junit.jupiter.api.Test;

class NamedRootsTest extends Fixture {
  @Test
  void rootsShareObjectsAndKeepTheirOrder() {
    Person ann = person(1, "Ann");
    SaveData data =
        new SaveData()
            .put("world", region("n", ann))
            .put("player", ann)
            .put("score", 1200)
            .put("mood", Mood.ANGRY)
            .put("party", List.of(ann, "x"));
    data.summary().put("title", "Day 12");

    SaveData read = plain.read(plain.toBytes(data));

    assertThat(read.names()).containsExactly("world", "player", "score", "mood", "party");
    Person player = read.get("player", Person.class);
    assertThat(read.get("world", Region.class).people).containsExactly(player);
    assertThat(read.get("party", Object.class)).isEqualTo(List.of(player, "x"));
    assertThat(read.get("score", int.class)).isEqualTo(1200);
    assertThat(read.getOrDefault("lives", Integer.class, 3)).isEqualTo(3);
    assertThat(read.getOrDefault("mood", Mood.class, Mood.CALM)).isEqualTo(Mood.ANGRY);
    assertThat(read.summary().get("title")).isEqualTo("Day 12");
  }

  @Test
  void loadedRootsCanBeEditedAndSavedAgain() {
    SaveData read = plain.read(plain.toBytes(new SaveData().put("a", 1).put("b", 2)));
    assertThat(read.remove("a")).isTrue();
    assertThat(read.remove("a")).isFalse();
    assertThat(plain.read(plain.toBytes(read.put("c", 3))).names()).containsExactly("b", "c");
  }

  @Test
  void aMissingOrMistypedRootIsNamed() {
    byte[] bytes = plain.toBytes(new SaveData().put("score", 1));
    assertThatThrownBy(() -> plain.fromBytes(bytes, Region.class))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessage("the save has no root \"main\"; it has \"score\"");
    assertThatThrownBy(() -> plain.read(bytes).get("Score", int.class))
        .hasMessage("the save has no root \"Score\"; it has \"score\"");
    assertThatThrownBy(() -> plain.fromBytes(plain.toBytes(bytes), Region.class))
        .hasMessageStartingWith("the root \"main\" is a byte[], not a ");
    assertThatThrownBy(() -> plain.read(bytes).get("score", Long.class))
        .hasMessage("the root \"score\" is a java.lang.Integer, not a java.lang.Long");
  }

  @Test
  void rootsAndSummaryPrintThemselves() {
    SaveData data = new SaveData().put("a", 1).put("b", 2);
    data.summary().put("title", "Day\n12").setThumbnail(new byte[3]);

    assertThat(data).hasToString("SaveData[\"a\", \"b\"]");
    assertThat(data.summary())
        .hasToString("Summary[\"title\": \"Day\\u{a}12\", a thumbnail of 3 bytes]");
  }
}
