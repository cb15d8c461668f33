package dev.savegraph.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticRenderer;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.source.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Whatever is done to a valid schema, the reader accepts it or explains it. */
class TyposTest {
  private static List<String> words(String file) throws Exception {
    String text = Schemas.valid(file).text().replaceAll("//.*", "");
    return List.of(text.split("(?<=\\W)|(?=\\W)", -1));
  }

  private static List<Diagnostic> errors(List<String> words) {
    try {
      Schemas.read(new Source("a.save", String.join("", words)));
      return List.of();
    } catch (SchemaException e) {
      return e.diagnostics();
    }
  }

  @Test
  void oneMissingSignIsOneError() throws Exception {
    List<String> words = words("town.save");
    for (int i = 0; i < words.size(); i++) {
      if (words.get(i).matches("[;:<>{}=]")) {
        List<String> edited = new ArrayList<>(words);
        edited.set(i, " ");
        List<Diagnostic> errors = errors(edited);
        assertThat(errors).as(DiagnosticRenderer.render(errors)).hasSize(1);
      }
    }
  }

  @Property(tries = 2_000, seed = "1")
  void editsNeverCrashOrLeakTheParsersWords(@ForAll Random random) throws Exception {
    List<String> words = new ArrayList<>(words("everything.save"));
    for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
      String other = words.get(random.nextInt(words.size()));
      int place = random.nextInt(words.size());
      switch (random.nextInt(4)) {
        case 0 -> words.remove(place);
        case 1 -> words.set(place, other);
        case 2 -> words.add(place, other);
        default -> words.subList(place + 1, Math.min(place + 40, words.size())).clear();
      }
    }
    for (Diagnostic error : errors(words)) {
      assertThat(error.span()).isNotNull();
      assertThat(error.message())
          .doesNotContainPattern("EOF|NAME|NUMBER|STRING|_BRACE|token|viable");
    }
  }
}
