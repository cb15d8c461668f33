package dev.savegraph.internal.settings;

import dev.savegraph.binding.ClassBinding;
import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.error.BindingException;
import dev.savegraph.internal.codec.CodecFactory;
import dev.savegraph.internal.codec.ContractMismatch;
import dev.savegraph.internal.codec.FormatCallbacks;
import dev.savegraph.internal.codec.GeneratedCodecFactory;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.reflect.ReflectiveCodecFactory;
import dev.savegraph.internal.registry.KeyGroup;
import dev.savegraph.type.ClassDef;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The callbacks that a format's settings answer. The API package adds those about its own types.
 */
public abstract class ConfiguredCallbacks implements FormatCallbacks {
  protected final FormatSettings settings;
  private final SchemaBinding binding;

  protected ConfiguredCallbacks(SchemaBinding binding, FormatSettings settings) {
    this.binding = binding;
    this.settings = settings;
  }

  /** The columns of a binding's schema, with the side fields of its existing classes. */
  public static Layouts layoutsOf(SchemaBinding binding) {
    String annotations = binding.annotations();
    return new Layouts(
        annotations.isEmpty()
            ? binding.schema()
            : ReflectiveCodecFactory.withSideFields(binding.schema(), annotations));
  }

  public final SchemaBinding schemaBinding() {
    return binding;
  }

  @Override
  public CodecFactory newCodecFactory(Layouts layouts) {
    if (binding.contract() != SchemaBinding.CONTRACT) {
      throw ContractMismatch.refusal(binding);
    }
    if (settings.addOns != null) {
      settings.addOns.requireComplete();
    }
    if (settings.registry != null
        && !settings.addOnsOfRegistry.containsAll(binding.schema().addOns())) {
      throw new BindingException(
          "the registry would pass over the objects of add-ons, as it was made for a format without all of "
              + binding.schema().addOns()
              + "; make it after the last withAddOn");
    }
    return binding.annotations().isEmpty()
        ? new GeneratedCodecFactory(binding, layouts, this)
        : ReflectiveCodecFactory.create(
            binding, layouts, this, settings.adaptersBySchema(binding.schema().name()));
  }

  @Override
  public @Nullable String typeNameOf(Object value) {
    return null;
  }

  @Override
  public @Nullable ClassBinding extension(String addOn, ClassDef host) {
    return Objects.requireNonNull(settings.addOns).extension(addOn, host.name());
  }

  @Override
  public boolean hasFactory(Class<?> javaClass) {
    return settings.factories.containsKey(javaClass);
  }

  @Override
  public boolean[] vouchesFor(Object[] targets, Class<?> scope, Object[] keys) {
    boolean[] answers = new boolean[targets.length];
    Arrays.fill(answers, settings.allowsOutsideTargets);
    if (!settings.allowsOutsideTargets && settings.registry != null) {
      @Nullable Object[] live = settings.registry.getAll(new KeyGroup(scope, keys, targets));
      for (int i = 0; i < answers.length; i++) {
        // A target that was evicted and loaded again has the right key, but nothing saves its
        // state.
        answers[i] = live[i] == targets[i];
      }
    }
    return answers;
  }

  @Override
  public String adviceOnOutsideTargets() {
    return "If the target has left the world, clear the reference. "
        + (settings.registry == null
            ? ""
            : "If it was evicted and loaded again, refer to the new object, or use a link. ")
        + "If another save holds it, "
        + (settings.registry == null
            ? "give the format a registry that has it"
            : "add it to the registry")
        + ", save both together, or use withOutsideTargets()";
  }
}
