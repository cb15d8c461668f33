package dev.savegraph.integration.harness;

import dev.savegraph.integration.harness.Shape.Builtin;
import dev.savegraph.integration.harness.TypeModel.EnumModel;
import java.util.List;
import java.util.StringJoiner;

/** Writes defaults. Collections are never empty, so a load that only adds to them is found out. */
public record RandomLiteral(SchemaModel schema, Dice dice) {
  /** A default for this type, or null if it can have none. */
  public String of(Shape shape) {
    if (shape instanceof Builtin builtin) {
      return builtin(builtin);
    } else if (shape instanceof Shape.Maybe maybe) {
      String value = dice.oneIn(4) ? null : of(maybe.value());
      return value == null ? "null" : value;
    } else if (shape instanceof Shape.Sequence sequence) {
      String item = of(sequence.item());
      return item == null ? null : "[" + item + "]";
    } else if (shape instanceof Shape.Mapping map) {
      String key = of(map.key());
      String value = of(map.value());
      return key == null || value == null ? null : "{" + key + ": " + value + "}";
    } else if (shape instanceof Shape.Value value) {
      TypeModel type = schema.type(value.name());
      return type instanceof EnumModel e ? dice.pick(e.constants()) : struct(type.fields());
    }
    return null;
  }

  private String struct(List<FieldModel> fields) {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (FieldModel field : fields) {
      String value = of(field.shape());
      if (value == null) {
        return null;
      }
      text.add(field.name() + ": " + value);
    }
    return text.toString();
  }

  private String builtin(Builtin type) {
    return switch (type) {
      case ANY -> null;
      case CHAR -> dice.pick(List.of("'A'", "'\\0'", "'\\ud83d'"));
      case STRING -> dice.pick(List.of("\"text\"", "\"\\t\\\"$L */\"", "\"\\u4e16\""));
      case BYTES -> "[0xCA, 0xFE]";
      case FLOAT32, FLOAT64 -> dice.pick(List.of("1.5", "-0.0", "2e-3", "-inf", "nan"));
      case UINT64 -> Long.toUnsignedString((Long) dice.value(type));
      default -> dice.value(type).toString();
    };
  }
}
