package dev.savegraph.conformance.protocol;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One end of a conversation in which each message is a line of JSON. */
public final class JsonLines {
  private static final JsonMapper MAPPER = mapper();

  private final BufferedReader in;
  private final Writer out;

  public JsonLines(BufferedReader in, Writer out) {
    this.in = in;
    this.out = out;
  }

  public void send(Object message) throws IOException {
    out.append(MAPPER.writeValueAsString(message)).append('\n').flush();
  }

  /** The next message, or null if the other end has closed. */
  public <T> @Nullable T receive(Class<T> type) throws IOException {
    String line = in.readLine();
    return line == null ? null : MAPPER.readValue(line, type);
  }

  /** It writes only ASCII, and reads a list or map that a message leaves out as empty. */
  private static JsonMapper mapper() {
    JsonMapper mapper = JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    JsonSetter.Value emptyIfAbsent = JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY);
    mapper.configOverride(List.class).setSetterInfo(emptyIfAbsent);
    mapper.configOverride(Map.class).setSetterInfo(emptyIfAbsent);
    return mapper;
  }
}
