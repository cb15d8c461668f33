package dev.savegraph.schema.syntax;

import static dev.savegraph.schema.diagnostic.DiagnosticCollector.quote;

import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.SyntaxTree.Value;
import dev.savegraph.schema.syntax.SyntaxTree.Value.Form;
import dev.savegraph.type.Type.Scalar;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses the numbers, characters and strings of a schema. A result of null means that an error has
 * been reported.
 */
public final class LiteralParser {
  /** More digits than any number needs. Parsing takes quadratic time. */
  private static final int MAX_DIGITS = 1_100;

  private static final Pattern SEPARATOR = Pattern.compile("(?<=\\p{XDigit})_(?=\\p{XDigit})");
  private static final Pattern INTEGER =
      Pattern.compile("-?(0|[1-9][0-9]*|0[xX]\\p{XDigit}+|0[bB][01]+)");
  private static final Pattern DECIMAL =
      Pattern.compile("-?((0|[1-9][0-9]*)(\\.[0-9]*)?|\\.[0-9]+)([eE][+-]?[0-9]+)?");
  private static final Pattern ZERO = Pattern.compile("-?[0.]+([eE].*)?");
  private static final Pattern SUFFIXED = Pattern.compile("-?[0-9.]+[fFdDlL]");

  private static final String ESCAPES = "nrtbf0\\\"'";
  private static final String ESCAPED = "\n\r\t\b\f\0\\\"'";

  private LiteralParser() {}

  /** The text of a {@link dev.savegraph.type.Literal.Atom} of this type. */
  public static @Nullable String scalar(Scalar type, Value value, DiagnosticCollector problems) {
    return switch (type) {
      case BOOL ->
          value.is("true") || value.is("false")
              ? value.text()
              : mismatch(type, value, "write `true` or `false`", problems);
      case CHAR -> character(value, problems);
      case FLOAT32, FLOAT64 -> floating(type, value, problems);
      case INT8 -> signed(type, 8, value, problems);
      case INT16 -> signed(type, 16, value, problems);
      case INT32 -> signed(type, 32, value, problems);
      case INT64 -> signed(type, 64, value, problems);
      case UINT8 -> unsigned(quote(type), 8, value, problems);
      case UINT16 -> unsigned(quote(type), 16, value, problems);
      case UINT32 -> unsigned(quote(type), 32, value, problems);
      case UINT64 -> unsigned(quote(type), 64, value, problems);
    };
  }

  private static @Nullable String signed(
      Scalar type, int bits, Value value, DiagnosticCollector problems) {
    BigInteger half = BigInteger.ONE.shiftLeft(bits - 1);
    return integer(quote(type), half.negate(), half.subtract(BigInteger.ONE), value, problems);
  }

  /** An integer of so many bits, for what messages call {@code subject}. */
  public static @Nullable String unsigned(
      String subject, int bits, Value value, DiagnosticCollector problems) {
    BigInteger most = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
    return integer(subject, BigInteger.ZERO, most, value, problems);
  }

  private static @Nullable String integer(
      String subject,
      BigInteger least,
      BigInteger most,
      Value value,
      DiagnosticCollector problems) {
    String digits = digits(value);
    if (!INTEGER.matcher(digits).matches()) {
      String hint =
          numberHint(digits, "write a whole number without leading zeros, like `12` or `0xFF`");
      problems.add(invalid(subject, value).withHint(hint));
      return null;
    }
    BigInteger number = parseInteger(digits);
    if (number.compareTo(least) < 0 || number.compareTo(most) > 0) {
      return outOfRange(subject, value, "the range is " + least + " to " + most, problems);
    }
    return number.toString();
  }

  private static BigInteger parseInteger(String digits) {
    String magnitude = digits.startsWith("-") ? digits.substring(1) : digits;
    BigInteger number =
        magnitude.length() > 1 && magnitude.startsWith("0")
            ? new BigInteger(magnitude.substring(2), "xX".indexOf(magnitude.charAt(1)) < 0 ? 2 : 16)
            : new BigInteger(magnitude);
    return digits.startsWith("-") ? number.negate() : number;
  }

  private static @Nullable String floating(Scalar type, Value value, DiagnosticCollector problems) {
    if (value.is("nan")) {
      return Double.toString(Double.NaN);
    }
    if (value.is("inf") || value.is("-inf")) {
      return Double.toString(value.is("inf") ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
    }
    String digits = digits(value);
    if (!DECIMAL.matcher(digits).matches()) {
      String hint = numberHint(digits, "write it like `1.5`, `2e-3`, `inf`, `-inf` or `nan`");
      return mismatch(type, value, hint, problems);
    }
    boolean isSingle = type == Scalar.FLOAT32;
    double number = isSingle ? Float.parseFloat(digits) : Double.parseDouble(digits);
    if (Double.isInfinite(number)) {
      return outOfRange(quote(type), value, "it would become infinite", problems);
    }
    if (number == 0 && !ZERO.matcher(digits).matches()) {
      return outOfRange(quote(type), value, "it would become zero", problems);
    }
    return isSingle ? Float.toString((float) number) : Double.toString(number);
  }

  /** A number without its underscores, or nothing if the value is not one. */
  private static String digits(Value value) {
    return value.form() == Form.NUMBER && value.text().length() <= MAX_DIGITS
        ? SEPARATOR.matcher(value.text()).replaceAll("")
        : "";
  }

  private static String numberHint(String digits, String otherwise) {
    return SUFFIXED.matcher(digits).matches() ? "leave out the letter at its end" : otherwise;
  }

  private static @Nullable String character(Value value, DiagnosticCollector problems) {
    String hint = "write one UTF-16 unit in single quotes, like `'a'`";
    if (value.form() != Form.CHAR) {
      return mismatch(Scalar.CHAR, value, hint, problems);
    }
    String text = unquote(value.span(), problems);
    if (text == null) {
      return null;
    }
    return text.length() == 1
        ? Integer.toString(text.charAt(0))
        : mismatch(Scalar.CHAR, value, hint, problems);
  }

  /** The text between the quotes, with its escapes replaced. */
  public static @Nullable String unquote(Span span, DiagnosticCollector problems) {
    String quoted = span.text();
    int end = quoted.length() - 1;
    StringBuilder text = new StringBuilder();
    for (int i = 1; i < end; i++) {
      if (quoted.charAt(i) != '\\') {
        text.append(quoted.charAt(i));
        continue;
      }
      int escape = quoted.codePointAt(++i);
      if (ESCAPES.indexOf(escape) >= 0) {
        text.append(ESCAPED.charAt(ESCAPES.indexOf(escape)));
      } else if (escape == 'u'
          && i + 4 < end
          && quoted.substring(i + 1, i + 5).chars().allMatch(HexFormat::isHexDigit)) {
        text.append((char) HexFormat.fromHexDigits(quoted, i + 1, i + 5));
        i += 4;
      } else {
        int at = span.start() + i;
        Span place = span.source().span(at - 1, at + Character.charCount(escape));
        problems.add(
            DiagnosticCode.INVALID_ESCAPE,
            place,
            quote(place.text()) + " is not a complete escape",
            "write `\\\\` for a backslash; the others are \\n \\r \\t \\b \\f \\0 \\\" \\' and \\u with four hex digits");
        return null;
      }
    }
    return text.toString();
  }

  /** The error for a value of the wrong kind. */
  public static Diagnostic invalid(String subject, Value value) {
    String shown = value.items().isEmpty() ? quote(value.text()) : "this";
    return DiagnosticCode.INVALID_VALUE.at(value.span(), shown + " is not a value for " + subject);
  }

  private static @Nullable String mismatch(
      Scalar type, Value value, String hint, DiagnosticCollector problems) {
    problems.add(invalid(quote(type), value).withHint(hint));
    return null;
  }

  private static @Nullable String outOfRange(
      String subject, Value value, String hint, DiagnosticCollector problems) {
    String message = quote(value.text()) + " is out of range for " + subject;
    problems.add(DiagnosticCode.OUT_OF_RANGE, value.span(), message, hint);
    return null;
  }
}
