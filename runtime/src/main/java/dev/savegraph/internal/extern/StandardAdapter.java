package dev.savegraph.internal.extern;

import dev.savegraph.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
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
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The JDK's values that need no adapter. Most are stored as their usual text. */
public enum StandardAdapter implements ExternAdapter {
  UUID_TEXT(UUID.class, "0-0-0-0-0"),
  INTEGER_TEXT(BigInteger.class, "0"),
  INTEGER_BYTES(BigInteger.class, ""),
  DECIMAL(BigDecimal.class, "0"),
  BITS(BitSet.class, ""),
  RANDOM(Random.class, ""),
  OPTIONAL(Optional.class, ""),
  INSTANT(Instant.class, "1970-01-01T00:00:00Z"),
  DURATION(Duration.class, "PT0S"),
  PERIOD(Period.class, "P0D"),
  LOCAL_DATE(LocalDate.class, "1970-01-01"),
  LOCAL_TIME(LocalTime.class, "00:00"),
  LOCAL_DATE_TIME(LocalDateTime.class, "1970-01-01T00:00"),
  OFFSET_TIME(OffsetTime.class, "00:00Z"),
  OFFSET_DATE_TIME(OffsetDateTime.class, "1970-01-01T00:00Z"),
  ZONED_DATE_TIME(ZonedDateTime.class, "1970-01-01T00:00Z"),
  ZONE(ZoneId.class, "Z"),
  OFFSET(ZoneOffset.class, "Z"),
  YEAR(Year.class, "1970"),
  YEAR_MONTH(YearMonth.class, "1970-01"),
  MONTH_DAY(MonthDay.class, "--01-01");

  /** Parsing a number takes time with the square of its length, and using one with its scale. */
  private static final int MAX_DIGITS = 10_000;

  private static final int MAX_BITS = 4 * MAX_DIGITS;
  private static final int LAST_YEAR_WITHOUT_SIGN = 9999;

  private final Class<?> javaClass;

  /** Stands for the empty text, which a field has in a save from before it was added. */
  private final String zero;

  StandardAdapter(Class<?> javaClass, String zero) {
    this.zero = zero;
    this.javaClass = javaClass;
  }

  public static @Nullable ExternAdapter find(Class<?> javaClass, Type storedAs) {
    for (StandardAdapter each : values()) {
      if (each.javaClass == javaClass && each.isStoredAs(storedAs)) {
        return each;
      }
    }
    return null;
  }

  /** The class with this simple name, if it has a conversion. */
  public static @Nullable Class<?> classNamed(String simpleName) {
    for (StandardAdapter each : values()) {
      if (each.javaClass.getSimpleName().equals(simpleName)) {
        return each.javaClass;
      }
    }
    return null;
  }

  private boolean isStoredAs(Type type) {
    if (this == OPTIONAL) {
      return type instanceof Type.Sequence items && items.kind() == Type.Sequence.Kind.LIST;
    }
    boolean isBytes = this == INTEGER_BYTES || this == BITS || this == RANDOM;
    return type == (isBytes ? Type.Builtin.BYTES : Type.Builtin.STRING);
  }

  @Override
  public boolean isImmutable() {
    return this != BITS && this != RANDOM;
  }

  @Override
  public Object toStored(Object value) {
    if (value instanceof BitSet bits) {
      return bits.toByteArray();
    } else if (value instanceof Random random) {
      return RandomState.of(random);
    } else if (value instanceof Optional<?> maybe) {
      return maybe.isPresent() ? Collections.singletonList(maybe.get()) : Collections.emptyList();
    } else if (this == INTEGER_BYTES) {
      return ((BigInteger) value).toByteArray();
    } else if (value instanceof BigInteger number) {
      checkSize(number.bitLength() <= MAX_BITS);
    } else if (value instanceof BigDecimal number) {
      checkSize(checkScale(number).unscaledValue().bitLength() <= MAX_BITS);
    } else if (value instanceof YearMonth month && month.getYear() > LAST_YEAR_WITHOUT_SIGN) {
      return "+" + month; // Its parser wants the sign that its toString leaves out.
    }
    String text = value.toString();
    checkSize(text.length() <= MAX_DIGITS);
    return text;
  }

  @Override
  public Object fromStored(Object stored) {
    String text = stored instanceof String string && !string.isEmpty() ? string : zero;
    checkSize(text.length() <= MAX_DIGITS);
    return switch (this) {
      case UUID_TEXT -> UUID.fromString(text);
      case INTEGER_TEXT -> new BigInteger(text);
      case INTEGER_BYTES ->
          ((byte[]) stored).length == 0 ? BigInteger.ZERO : new BigInteger((byte[]) stored);
      case DECIMAL -> checkScale(new BigDecimal(text));
      case BITS -> BitSet.valueOf((byte[]) stored);
      case RANDOM -> RandomState.restore((byte[]) stored);
      case OPTIONAL -> atMostOne((List<?>) stored);
      case INSTANT -> Instant.parse(text);
      case DURATION -> Duration.parse(text);
      case PERIOD -> Period.parse(text);
      case LOCAL_DATE -> LocalDate.parse(text);
      case LOCAL_TIME -> LocalTime.parse(text);
      case LOCAL_DATE_TIME -> LocalDateTime.parse(text);
      case OFFSET_TIME -> OffsetTime.parse(text);
      case OFFSET_DATE_TIME -> OffsetDateTime.parse(text);
      case ZONED_DATE_TIME -> ZonedDateTime.parse(text);
      case ZONE -> ZoneId.of(text);
      case OFFSET -> ZoneOffset.of(text);
      case YEAR -> Year.of(Integer.parseInt(text));
      case YEAR_MONTH -> YearMonth.parse(text);
      case MONTH_DAY -> MonthDay.parse(text);
    };
  }

  private static Optional<?> atMostOne(List<?> items) {
    if (items.size() > 1) {
      throw new IllegalArgumentException("an Optional cannot hold " + items.size() + " items");
    }
    return Optional.ofNullable(items.isEmpty() ? null : items.get(0));
  }

  private static BigDecimal checkScale(BigDecimal number) {
    checkSize(Math.abs((long) number.scale()) <= MAX_DIGITS);
    return number;
  }

  private static void checkSize(boolean fits) {
    if (!fits) {
      throw new IllegalArgumentException(
          "its text or its scale is beyond the limit of " + MAX_DIGITS + " digits");
    }
  }
}
