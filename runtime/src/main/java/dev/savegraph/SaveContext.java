package dev.savegraph;

import dev.savegraph.internal.settings.FormatSettings;

/** What a {@link BeforeSave} hook can ask for. */
public final class SaveContext {
  private final FormatSettings settings;

  SaveContext(FormatSettings settings) {
    this.settings = settings;
  }

  /** What {@link SaveFormat#withService} was given for this class. */
  public <S> S service(Class<S> type) {
    return settings.service(type);
  }
}
