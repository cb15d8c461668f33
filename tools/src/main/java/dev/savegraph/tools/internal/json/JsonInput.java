package dev.savegraph.tools.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.savegraph.internal.text.Quoting;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Base64;
import java.util.Collection;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tokens of one pass through a JSON file, and errors that name their place. */
final class JsonInput implements Closeable {
  private static final int MAX_STRING = 1_000_000_000;
  private static final int MAX_LISTED = 20;
  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          // The keys of maps are names too. There may be millions, and many with one hash code.
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(JsonOutput.MAX_NESTING)
                  .maxNumberLength(JsonNotation.MAX_NUMBER)
                  .maxStringLength(MAX_STRING)
                  .maxNameLength(MAX_STRING)
                  .build())
          .build();

  private final JsonParser parser;

  JsonInput(InputStream bytes) throws IOException {

    // JSON allows a NUL nowhere, so the parser stops at the very place of a bad byte.
    CharsetDecoder decoder =
        UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).replaceWith("\0");
    Reader text = new BufferedReader(new InputStreamReader(bytes, decoder));
    text.mark(1);
    if (text.read() != BYTE_ORDER_MARK) {
      text.reset();
    }
    parser = FACTORY.createParser(text);
  }

  /** Null before the first token and after the last. */
  @Nullable JsonToken token() {
    return parser.currentToken();
  }

  @Nullable JsonToken next() throws IOException {
    return parser.nextToken();
  }

  /** Moves to the next item of an array, if there is one. */
  boolean nextItem() throws IOException {
    return parser.nextToken() != JsonToken.END_ARRAY;
  }

  /** Moves to the name of an object's next member, and returns it; null at the object's end. */
  @Nullable String nextName() throws IOException {
    return parser.nextFieldName();
  }

  /** Moves from a name to the end of its value. */
  void skipValue() throws IOException {
    parser.nextToken();
    parser.skipChildren();
  }

  String text() throws IOException {
    return parser.getText();
  }

  /** The same without a copy, until the next token. */
  CharBuffer characters() throws IOException {
    return CharBuffer.wrap(
        parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
  }

  boolean isText(String text) throws IOException {
    return text.contentEquals(characters());
  }

  /** The current number if it is written as an integer of at most 9 digits, or else null. */
  @Nullable Integer smallInteger() throws IOException {
    return token() == JsonToken.VALUE_NUMBER_INT && parser.getTextLength() <= 9
        ? (Integer) parser.getIntValue()
        : null;
  }

  String string(String what) throws IOException {
    expect(JsonToken.VALUE_STRING, what);
    return text();
  }

  boolean bool() throws IOException {
    if (token() != JsonToken.VALUE_TRUE) {
      expect(JsonToken.VALUE_FALSE, "true or false");
    }
    return token() == JsonToken.VALUE_TRUE;
  }

  byte[] bytes() throws IOException {
    try {
      return Base64.getDecoder().decode(string("bytes as a string of Base64"));
    } catch (IllegalArgumentException e) {
      throw expected("bytes as a string of Base64");
    }
  }

  /** The text of a number, or of a string that may hold one. */
  String numeral(String what) throws IOException {
    JsonToken token = token();
    if (token == null || !(token.isNumeric() || token == JsonToken.VALUE_STRING)) {
      throw expected(what);
    }
    return text();
  }

  void expect(JsonToken token, String what) throws IOException {
    if (token() != token) {
      throw expected(what);
    }
  }

  InvalidJsonException expected(String what) throws IOException {
    return error("expected " + what + ", but found " + found());
  }

  /** The current token, for a message. */
  String found() throws IOException {
    JsonToken token = token();
    if (token == null) {
      return "the end of the file";
    }
    return switch (token) {
      case START_OBJECT -> "an object";
      case START_ARRAY -> "an array";
      case VALUE_STRING, FIELD_NAME -> Quoting.value(text());
      default -> text();
    };
  }

  /** The line and the column of the current token, in one number. */
  long place() {
    return place(token() == null ? parser.currentLocation() : parser.currentTokenLocation());
  }

  private static long place(JsonLocation at) {
    return (long) at.getLineNr() << Integer.SIZE | Math.max(1, at.getColumnNr());
  }

  static int line(long place) {
    return (int) (place >>> Integer.SIZE);
  }

  InvalidJsonException error(String problem) {
    return error(place(), problem);
  }

  InvalidJsonException error(long place, String problem) {
    return new InvalidJsonException(line(place), (int) place, problem);
  }

  InvalidJsonException repeated() throws IOException {
    return error(found() + " is repeated");
  }

  /** For a current token that is none of the {@code known} names. */
  InvalidJsonException unknown(String start, Collection<String> known) throws IOException {
    return unknown(place(), start + " " + found(), known);
  }

  InvalidJsonException unknown(long place, String problem, Collection<String> known) {
    String listed = known.stream().limit(MAX_LISTED).collect(Collectors.joining(", "));
    String rest = known.size() > MAX_LISTED ? ", ..." : "";
    return error(place, problem + (known.isEmpty() ? "" : "; it has " + listed + rest));
  }

  /** The parser's complaint, without its advice to programmers. */
  InvalidJsonException explain(JsonProcessingException failure) {
    String said = failure.getOriginalMessage();
    String problem;
    if (said.contains("code 0)")) {
      problem = "this is not UTF-8 text; save the file as UTF-8";
    } else if (said.startsWith("Unexpected end-of-input")) {
      problem = "the file ends in the middle of the JSON";
    } else if (failure instanceof StreamConstraintsException) {
      problem = said.replaceAll(", from `.*`", "");
    } else if (said.startsWith("Unexpected character ('<'")) {
      problem = "not JSON: unexpected '<'; is a merge conflict left?";
    } else if (said.matches("Unexpected character \\('(].*expected a|}.*field name).*")) {
      problem = "not JSON: a value is missing, or a comma follows the last one";
    } else if (said.contains("ALLOW_COMMENTS")) {
      problem = "not JSON: comments are not allowed";
    } else if (said.contains("ALLOW_NON_NUMERIC_NUMBERS")) {
      problem = "not JSON: write \"NaN\", \"Infinity\" and \"-Infinity\" in quotes";
    } else {
      problem = "not JSON: " + said.replaceAll(": enable `.*| \\(for \\w+ starting at .*", "");
    }
    JsonLocation at = failure.getLocation();
    return error(
        place(at == null ? parser.currentLocation() : at),
        problem.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?"));
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }
}
