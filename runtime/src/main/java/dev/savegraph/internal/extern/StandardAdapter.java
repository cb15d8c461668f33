package dev.savegraph.internal.extern;

import java.io.File;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.nio.file.Paths;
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
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TimeZone;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The JDK's immutable values that need no adapter. Most are stored as their usual text. */
enum StandardAdapter implements ExternAdapter {
  UUID_TEXT(UUID.class, "0-0-0-0-0"),
  INTEGER_TEXT(BigInteger.class, "0"),
  INTEGER_BYTES(BigInteger.class, "", "bytes"),
  DECIMAL(BigDecimal.class, "0"),
  OPTIONAL(Optional.class, "", "list<T>"),
  OPTIONAL_INT(OptionalInt.class, "", "array<int32>"),
  OPTIONAL_LONG(OptionalLong.class, "", "array<int64>"),
  OPTIONAL_DOUBLE(OptionalDouble.class, "", "array<float64>"),
  LOCALE(Locale.class, "und"),
  CURRENCY(Currency.class, "XXX"),
  CHARSET(Charset.class, "UTF-8"),
  TIME_ZONE(TimeZone.class, "UTC"),
  URI_TEXT(URI.class, ""),
  FILE(File.class, ""),
  PATH(Path.class, ""),
  /** Its flags, a space and its text. */
  PATTERN(Pattern.class, "0 "),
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

  final Class<?> javaClass;
  final String storedAs;

  /** Stands for the empty text, which a field has in a save from before it was added. */
  private final String zero;

  StandardAdapter(Class<?> javaClass, String zero) {
    this(javaClass, zero, "string");
  }

  StandardAdapter(Class<?> javaClass, String zero, String storedAs) {
    this.storedAs = storedAs;
    this.zero = zero;
    this.javaClass = javaClass;
  }

  @Override
  public boolean isImmutable() {
    return true;
  }

  @Override
  public Object toStored(Object value) {
    if (value instanceof Optional<?> maybe) {
      return listOf(maybe.orElse(null));
    } else if (value instanceof OptionalInt maybe) {
      return maybe.isPresent() ? new int[] {maybe.getAsInt()} : new int[0];
    } else if (value instanceof OptionalLong maybe) {
      return maybe.isPresent() ? new long[] {maybe.getAsLong()} : new long[0];
    } else if (value instanceof OptionalDouble maybe) {
      return maybe.isPresent() ? new double[] {maybe.getAsDouble()} : new double[0];
    } else if (this == INTEGER_BYTES) {
      return ((BigInteger) value).toByteArray();
    } else if (value instanceof BigInteger number) {
      checkSize(number.bitLength() <= MAX_BITS);
    } else if (value instanceof BigDecimal number) {
      checkSize(checkScale(number).unscaledValue().bitLength() <= MAX_BITS);
    } else if (value instanceof YearMonth month && month.getYear() > LAST_YEAR_WITHOUT_SIGN) {
      return "+" + month; // Its parser wants the sign that its toString leaves out.
    }
    String text =
        value instanceof Locale locale
            ? locale.toLanguageTag()
            : value instanceof TimeZone zone
                ? zone.getID()
                : value instanceof Pattern pattern
                    ? pattern.flags() + " " + pattern.pattern()
                    : value.toString();
    checkSize(text.length() <= MAX_DIGITS);
    boolean mayDiffer = this == LOCALE || this == TIME_ZONE || this == PATH || this == FILE;
    if (value instanceof Pattern pattern && (pattern.flags() & Pattern.CANON_EQ) != 0) {
      // Compiling such a pattern can take exponential time, so a load never does.
      throw new IllegalArgumentException("a pattern with CANON_EQ needs an adapter of your own");
    }
    if (mayDiffer && !fromStored(text).equals(value)) {
      throw new IllegalArgumentException(
          "its text " + text + " does not tell all of it; it needs an adapter of your own");
    }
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
      case OPTIONAL -> Optional.ofNullable(onlyItem(stored));
      case OPTIONAL_INT ->
          onlyItem(stored) instanceof Integer it ? OptionalInt.of(it) : OptionalInt.empty();
      case OPTIONAL_LONG ->
          onlyItem(stored) instanceof Long it ? OptionalLong.of(it) : OptionalLong.empty();
      case OPTIONAL_DOUBLE ->
          onlyItem(stored) instanceof Double it ? OptionalDouble.of(it) : OptionalDouble.empty();
      case LOCALE -> Locale.forLanguageTag(text);
      case CURRENCY -> Currency.getInstance(text);
      case CHARSET -> Charset.forName(text);
      case TIME_ZONE -> TimeZone.getTimeZone(text);
      case URI_TEXT -> URI.create(text);
      case FILE -> new File(text);
      case PATH -> Paths.get(text);
      case PATTERN ->
          Pattern.compile(
              text.substring(text.indexOf(' ') + 1),
              Integer.parseInt(text.substring(0, text.indexOf(' '))) & ~Pattern.CANON_EQ);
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

  static List<Object> listOf(@Nullable Object item) {
    List<Object> items = new ArrayList<>(1);
    if (item != null) {
      items.add(item);
    }
    return items;
  }

  /** The item of a list or an array; null if it is empty. */
  static @Nullable Object onlyItem(Object stored) {
    int size = stored instanceof List<?> items ? items.size() : Array.getLength(stored);
    if (size > 1) {
      throw new IllegalArgumentException(
          "an Optional or a reference cannot hold " + size + " items");
    }
    return size == 0 ? null : stored instanceof List<?> items ? items.get(0) : Array.get(stored, 0);
  }

  /** An Optional that is equal may still hold another object. */
  @Override
  public boolean copyInto(Object own, Object loaded) {
    return this == OPTIONAL
        ? onlyItem(toStored(own)) == onlyItem(toStored(loaded))
        : own.equals(loaded) || (this == PATTERN && toStored(own).equals(toStored(loaded)));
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
