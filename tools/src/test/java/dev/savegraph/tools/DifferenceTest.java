package dev.savegraph.tools;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DifferenceTest {
  @Test
  void aLongValueIsCutBetweenCharacters() {
    String face = "\uD83D\uDE00";
    String start = "\"" + face.repeat(200);

    assertThat(new Difference("a", null, start + "\"").toString())
        .isEqualTo("+ a: \"" + face.repeat(149) + "...");
    assertThat(new Difference("a", start + "-x\"", start + "-y\"").toString())
        .isEqualTo("~ a: ...%1$s-x\" -> ...%1$s-y\"".formatted(face.repeat(20)));
  }
}
