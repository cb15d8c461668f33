package dev.savegraph.internal.codec;

import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.binding.TypeBinding;
import dev.savegraph.internal.column.Layouts;

/** The codecs of a schema whose types are all generated. */
public final class GeneratedCodecFactory extends CodecFactory {
  private final SchemaBinding binding;

  public GeneratedCodecFactory(SchemaBinding binding, Layouts layouts, FormatCallbacks callbacks) {
    super(layouts, callbacks);
    this.binding = binding;
  }

  @Override
  protected TypeBinding bind(int number) {
    return binding.bind(number);
  }

  @Override
  public boolean runsOnlyGeneratedCode() {
    return true;
  }
}
