package dev.savegraph.conformance.protocol;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.Objects;

/** An adapter's reply to a request. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "outcome")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Answer.Ok.class, name = "ok"),
  @JsonSubTypes.Type(value = Answer.Refused.class, name = "refused"),
  @JsonSubTypes.Type(value = Answer.Crashed.class, name = "crashed")
})
public sealed interface Answer {
  /** The request is done. Each loss is spelled {@code KIND COUNT WHAT}. */
  record Ok(List<String> losses) implements Answer {
    public Ok() {
      this(List.of());
    }
  }

  /** The implementation turned the file down with one of its documented errors. */
  record Refused(String kind, String message) implements Answer {
    public Refused {
      Objects.requireNonNull(kind, "kind");
      Objects.requireNonNull(message, "message");
    }
  }

  /** The implementation failed in any other way. No case expects that. */
  record Crashed(String message) implements Answer {}
}
