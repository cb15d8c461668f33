package dev.savegraph.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.compiler.Backends;
import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.grammar.SaveLexer;
import dev.savegraph.integration.harness.RandomSchema;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.format.SchemaFormatter;
import dev.savegraph.schema.lock.Lock;
import dev.savegraph.schema.source.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

class FormatterPropertyTest {
  private static final List<String> SPACES =
      List.of(" ", " ", " ", " ", " ", "\t ", "\n", "\n\n\n ");
  private static final List<String> COMMENTS =
      List.of("// # 🙂 \n", "/// #\n", "///#  \n", "//// #\n", "/* # { */", "/* #\n  ; */");

  /** What the random schemas lack. */
  private static final String MORE =
      """
      @was("Old", "Older") enum Kept { @was("X") A, B removed C -> A removed D -> B; };
      @java("java.util.TreeMap") extern Sorted<K, V> = map<K, V>;
      struct Part { removed gone; x: float32 = -inf; }
      class Whole { parts: map<string, list<Part>> = {"a": [{x: 1}, {},], "b": []}; }
      removed Ghost;
      migration First;
      """;

  @Property(tries = 30, seed = "1", shrinking = ShrinkingMode.OFF)
  void formattingIsIdempotentAndChangesOnlyWhiteSpace(@ForAll long seed) throws SchemaException {
    String text = scatter(RandomSchema.of(seed).text() + MORE, new Random(seed));

    String formatted = SchemaFormatter.format("a.save", text);

    assertThat(SchemaFormatter.format("a.save", formatted)).isEqualTo(formatted);
    assertThat(tokensAndComments(formatted)).isEqualTo(tokensAndComments(text));
    assertThat(outputs(formatted)).isEqualTo(outputs(text));
  }

  /** Puts random white space and comments between all tokens. */
  private static String scatter(String text, Random random) {
    int rarity = 2 + random.nextInt(12);
    StringBuilder out = new StringBuilder();
    for (String token : tokensAndComments(text)) {
      out.append(token);
      if (token.equals("-")) {
        continue; // The language allows nothing inside `-inf`.
      }
      out.append(token.startsWith("//") ? "\n" : pick(SPACES, random));
      while (random.nextInt(rarity) == 0) {
        out.append(pick(COMMENTS, random).replace("#", "c" + out.length()));
        out.append(pick(SPACES, random));
      }
    }
    return out.toString();
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> tokensAndComments(String text) {
    return new SaveLexer(CharStreams.fromString(text))
        .getAllTokens().stream().map(Token::getText).map(String::stripTrailing).toList();
  }

  private static List<Object> outputs(String text) throws SchemaException {
    Lock lock =
        Lock.update(SchemaCompiler.analyze(List.of(new Source("a.save", text))).checked(), null);
    List<Object> outputs = new ArrayList<>(List.of(lock.text()));
    Backends.ALL.forEach(backend -> outputs.add(backend.generate(lock.schema())));
    return outputs;
  }
}
