package dev.savegraph.integration.bound;

import static dev.savegraph.integration.bound.Formats.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.Reflection;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StandardExternsTest {
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
  private static final List<Object> VALUES =
      List.of(
          new UUID(-1, 1),
          BigInteger.TEN.pow(500).negate(),
          new BigDecimal("-1.500E+40"),
          BitSet.valueOf(new long[] {5, 0, -1}),
          Instant.MAX,
          Duration.ofNanos(-1),
          Period.of(1, -2, 3),
          LocalDate.MIN,
          LocalTime.MAX,
          LocalDateTime.MAX,
          OffsetTime.MIN,
          OffsetDateTime.MIN,
          ZonedDateTime.of(2025, 10, 26, 2, 30, 0, 0, BERLIN).withLaterOffsetAtOverlap(),
          BERLIN,
          ZoneOffset.ofTotalSeconds(-3661),
          Year.of(12345),
          YearMonth.of(12345, 6),
          MonthDay.of(2, 29));

  @AutoClose private final Formats formats = new Formats(StandardExternsTest.class);

  @Test
  void theJdksValuesNeedNoAdapterAndMayBeAddedLater() throws SchemaException {
    Program old = formats.build("class All { key f0: string; }");
    byte[] oldSave = old.format().toBytes(old.create("All"));
    StringBuilder externs = new StringBuilder();
    StringBuilder fields = new StringBuilder();
    for (int i = 0; i < VALUES.size(); i++) {
      Class<?> type = VALUES.get(i).equals(BERLIN) ? ZoneId.class : VALUES.get(i).getClass();
      String stored = type == BitSet.class ? "bytes" : "string";
      externs.append("@java(\"%s\") extern E%d = %s;".formatted(type.getName(), i, stored));
      fields.append("f%d: E%1$d;".formatted(i));
    }
    Program program = formats.build(externs + "class All { key " + fields + " ids: set<E0>; }");
    Object all = program.create("All");
    for (int i = 0; i < VALUES.size(); i++) {
      Reflection.set(all, "f" + i, VALUES.get(i));
    }
    Set<UUID> ids = Set.of(new UUID(1, 2), new UUID(3, 4));
    Reflection.set(all, "ids", ids);

    Object loaded = copy(program.format(), all);
    Object upgraded = program.format().fromBytes(oldSave, Object.class);

    for (int i = 0; i < VALUES.size(); i++) {
      assertThat(Reflection.get(loaded, "f" + i)).isEqualTo(VALUES.get(i));
    }
    assertThat(Reflection.get(loaded, "ids")).isEqualTo(ids);
    assertThat(Reflection.get(upgraded, "f0")).isEqualTo(new UUID(0, 0));
    assertThat(Reflection.get(upgraded, "f4")).isEqualTo(Instant.EPOCH);
  }

  static class Dice {
    Random random = new Random(7);
    Random other;
  }

  static class Hand {
    Optional<Hand> next = Optional.empty();
    Optional<Hand> last = Optional.empty();
    Optional<Integer> count = Optional.empty();
  }

  @Test
  void aRandomGoesOnWhereItWas() throws SchemaException {
    SaveFormat format =
        formats.of(
            "@java(\"java.util.Random\") extern R = bytes; #class Dice { random: R; other: R?; }");
    Dice dice = new Dice();
    dice.random.nextGaussian(); // It keeps the second of a pair.

    Dice loaded = copy(format, dice);

    assertThat(loaded.random.nextGaussian()).isEqualTo(dice.random.nextGaussian());
    assertThat(loaded.random.nextLong()).isEqualTo(dice.random.nextLong());
    dice.other = dice.random;
    loaded = copy(format, dice);
    assertThat(loaded.other).isSameAs(loaded.random);
    dice.other = new SecureRandom();
    assertThatThrownBy(() -> format.toBytes(dice))
        .hasMessageContainingAll("Dice.other", "SecureRandom needs an adapter");
  }

  @Test
  void anOptionalKeepsItsObject() throws SchemaException {
    SaveFormat format =
        formats.of(
            "@java(\"java.util.Optional\") extern O<T> = list<T>;"
                + "#class Hand { next: O<Hand>; last: O<Hand>; count: O<int32>; }");
    Hand hand = new Hand();
    assertThat(copy(format, hand).next).isEmpty();
    hand.next = Optional.of(hand);
    hand.last = hand.next;
    hand.count = Optional.of(3);

    Hand loaded = copy(format, hand);

    assertThat(loaded.next).containsSame(loaded);
    assertThat(loaded.last).containsSame(loaded);
    assertThat(loaded.count).contains(3);
  }

  record Card(String name, Hand owner) {}

  static class Pile {
    Optional<Set<Card>> cards = Optional.empty();
  }

  @Test
  void anOptionalMayHoldASetOfObjects() throws SchemaException {
    SaveFormat format =
        formats.of(
            """
            @java("java.util.Optional") extern O<T> = list<T>;
            #class Pile { cards: O<set<Card>>; } #class Card { name: string; owner: Hand; }
            #class Hand { next: O<Hand>; last: O<Hand>; count: O<int32>; }
            """);
    Pile pile = new Pile();
    Hand hand = new Hand();
    pile.cards = Optional.of(new HashSet<>(Set.of(new Card("a", hand), new Card("b", hand))));

    Set<Card> loaded = copy(format, pile).cards.orElseThrow();

    assertThat(loaded).hasSize(2);
    assertThat(loaded.contains(new Card("b", loaded.iterator().next().owner()))).isTrue();
  }

  @Test
  void aRandomIsStoredAlikeOnEveryJdk() throws SchemaException {
    Program plain = formats.build("class Dice { random: bytes; other: bytes?; }");
    SaveFormat format =
        formats.of(
            "@java(\"java.util.Random\") extern R = bytes; #class Dice { random: R; other: R?; }");

    Object stored = plain.format().fromBytes(format.toBytes(new Dice()), Object.class);

    // No pending Gaussian, and the seed as the specification of Random scrambles it.
    assertThat(Reflection.get(stored, "random"))
        .isEqualTo(
            ByteBuffer.allocate(17).put((byte) 0).putDouble(0).putLong(7 ^ 0x5DEECE66DL).array());
  }

  @Test
  void storedValuesThatFitNoRandomOrOptionalAreRefused() throws SchemaException {
    Program plain = formats.build("class All { r: bytes; o: list<string>; }");
    SaveFormat typed =
        formats.of(
            "@java(\"java.util.Random\") extern R = bytes;"
                + "@java(\"java.util.Optional\") extern O<T> = list<T>;"
                + "class All { r: R; o: O<string>; }");
    Object all = plain.create("All");
    Reflection.set(all, "o", List.of("a", "b"));
    assertThatThrownBy(() -> typed.read(plain.format().toBytes(all)))
        .hasMessageContainingAll("All.o", "cannot hold 2 items");
    Reflection.set(all, "o", List.of());
    Reflection.set(all, "r", new byte[18]);
    assertThatThrownBy(() -> typed.read(plain.format().toBytes(all)))
        .hasMessageContainingAll("All.r", "18 bytes");
  }

  @Test
  void anExternInAnAnyIsRefusedAsSuch() throws SchemaException {
    Program program =
        formats.build("@java(\"java.util.UUID\") extern U = string; class All { u: U?; x: any; }");
    Object all = program.create("All");
    Reflection.set(all, "x", new UUID(1, 2));
    assertThatThrownBy(() -> program.format().toBytes(all))
        .hasMessageStartingWith("All.x is a java.util.UUID, which only a field of its extern type");
  }

  @Test
  void hugeNumbersAreRefusedAndLongOnesParsedOnce() throws SchemaException {
    Program texts = formats.build("class Sum { parts: list<string>; }");
    Program numbers =
        formats.build(
            "@java(\"java.math.BigDecimal\") extern N = string; class Sum { parts: list<N>; }");
    Object sum = texts.create("Sum");
    for (String bad : List.of("9".repeat(5_000_000), "1e999999999", "\u001b[2J")) {
      Reflection.set(sum, "parts", List.of("1", bad));
      byte[] bytes = texts.format().toBytes(sum);
      assertThatThrownBy(() -> numbers.format().read(bytes))
          .isInstanceOf(InvalidGraphException.class)
          .hasMessageStartingWith("Sum.parts[1] failed in the adapter of N")
          .hasMessageNotContaining("\u001b");
    }
    Reflection.set(sum, "parts", Collections.nCopies(1000, "9".repeat(10_000)));

    Object loaded = numbers.format().fromBytes(texts.format().toBytes(sum), Object.class);

    List<?> parts = (List<?>) Reflection.get(loaded, "parts");
    assertThat(parts.get(999)).isSameAs(parts.get(0));
    Reflection.set(loaded, "parts", List.of(new BigDecimal("1e999999999")));
    assertThatThrownBy(() -> numbers.format().toBytes(loaded)).hasMessageContaining("limit");
  }
}
