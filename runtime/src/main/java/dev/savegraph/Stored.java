package dev.savegraph;

import dev.savegraph.error.BindingException;
import dev.savegraph.internal.load.FactoryRunner;
import dev.savegraph.internal.load.LoadingSave;
import dev.savegraph.internal.load.StoredCell;
import dev.savegraph.internal.text.Quoting;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The stored fields of the object that a {@link Factory} is making, by their schema names. */
public final class Stored {
  private final @Nullable FactoryRunner runner;
  private final @Nullable LoadingSave save;
  private final int id;

  /** Null in a load. In a save, the fields for a spare object. */
  private final @Nullable Map<String, @Nullable Object> sample;

  Stored(FactoryRunner runner, LoadingSave save, int id) {
    this.runner = runner;
    this.save = save;
    this.id = id;
    sample = null;
  }

  Stored(Map<String, @Nullable Object> sample) {
    this.sample = sample;
    runner = null;
    save = null;
    id = 0;
  }

  /**
   * The object that a field refers to, which is made first if it has a factory too. Unless it was
   * live before this load, it has none of its stored fields yet.
   *
   * @throws BindingException if the field is null, or if factories wait for each other
   */
  public <T> T ref(String field, Class<T> type) {
    if (sample != null) {
      return get(field, type);
    }
    StoredCell cell = cell(field);
    if (!cell.isReference()) {
      throw misuse(field, "is no reference to an object; use get");
    }
    return checked(field, Objects.requireNonNull(runner).follow(save(), id, cell), type);
  }

  /**
   * The value of a field that holds no objects: a number, string, enum, link, struct or collection.
   *
   * @throws BindingException if the field is null
   */
  public <T> T get(String field, Class<T> type) {
    if (sample != null) {
      return checked(field, sample.get(field), type);
    }
    StoredCell cell = cell(field);
    if (cell.holdsObjects()) {
      throw misuse(field, cell.isReference() ? "is a reference; use ref" : "can hold objects");
    }
    return checked(field, cell.value(), type);
  }

  /** Whether a field is not null. */
  public boolean has(String field) {
    return sample != null ? sample.get(field) != null : !cell(field).isNull();
  }

  public LoadContext context() {
    return LoadContext.of(save());
  }

  private LoadingSave save() {
    if (save == null) {
      throw new IllegalStateException("only a load has a context");
    }
    return save;
  }

  private StoredCell cell(String field) {
    StoredCell cell = StoredCell.of(save().loader, id, field);
    if (cell == null) {
      throw misuse(field, "the schema does not have");
    }
    return cell;
  }

  private <T> T checked(String field, @Nullable Object value, Class<T> type) {
    Class<T> boxed = SaveData.boxed(type);
    if (value == null) {
      throw misuse(field, "is null; ask has first");
    } else if (!boxed.isInstance(value)) {
      throw misuse(field, "is a " + value.getClass().getName() + ", not a " + type.getName());
    }
    return boxed.cast(value);
  }

  private BindingException misuse(String field, String problem) {
    String asked = " asks for the field " + Quoting.value(field) + ", which ";
    return new BindingException(
        "the factory of "
            + (save == null ? "a spare object" : save.describe(id))
            + asked
            + problem);
  }
}
