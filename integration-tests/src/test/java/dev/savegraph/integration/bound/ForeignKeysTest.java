package dev.savegraph.integration.bound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.Adapter;
import dev.savegraph.SaveFormat;
import dev.savegraph.error.InvalidGraphException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ForeignKeysTest {
  @AutoClose private static final Formats FORMATS = new Formats(ForeignKeysTest.class);

  private record Word(String text) {}

  private static final class Book {
    Set<List<Word>> phrases = new LinkedHashSet<>();
  }

  @Test
  void keysThatAnAdapterMakesEqualFailTheSave() throws Exception {
    SaveFormat format =
        FORMATS
            .of("#extern Word = string; #class Book { phrases: set<list<Word>>; }")
            .withAdapter(
                Word.class, Adapter.of(word -> word.text.toLowerCase(Locale.ROOT), Word::new));
    Book book = new Book();
    book.phrases.add(new ArrayList<>(List.of(new Word("a"))));
    book.phrases.add(new ArrayList<>(List.of(new Word("b"))));
    assertThat(Formats.copy(format, book).phrases).isEqualTo(book.phrases);

    book.phrases.add(new ArrayList<>(List.of(new Word("A"))));

    assertThatThrownBy(() -> format.toBytes(book))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessage("Book.phrases has two keys that are equal, so one of them would be lost");
  }
}
