package dev.savegraph.bench.circuit;

import com.esotericsoftware.kryo.serializers.TaggedFieldSerializer.Tag;
import dev.savegraph.bench.Mirror.Identity;
import dev.savegraph.bench.Twin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.fory.annotation.Ref;
import org.jspecify.annotations.Nullable;

/** The twins of {@code circuit.save} for the other serializers, and their deep copy. */
@SuppressWarnings({"NullAway.Init", "SameNameButDifferent", "serial"})
public final class PlainCircuit {
  private PlainCircuit() {}

  public static final class Bend extends Twin<Bend> {
    @Tag(1)
    public short x;

    @Tag(2)
    public short y;
  }

  public static final class Net extends Twin<Net> implements Identity {
    @Tag(1)
    public int number;

    @Tag(2)
    public @Nullable String label;

    @Tag(3)
    public @Nullable Gate driver;

    @Tag(4)
    public @Ref(enable = false) ArrayList<@Ref(enable = false) Bend> route;
  }

  public static final class Gate extends Twin<Gate> implements Identity {
    @Tag(1)
    public int number;

    @Tag(2)
    public Logic logic;

    @Tag(3)
    public float delay;

    @Tag(4)
    public @Ref Net @Ref(enable = false) [] inputs;

    @Tag(5)
    public Net output;
  }

  public static final class Sheet extends Twin<Sheet> implements Identity {
    @Tag(1)
    public String title;

    @Tag(2)
    public @Ref(enable = false) ArrayList<@Ref Gate> gates;

    @Tag(3)
    public @Ref(enable = false) ArrayList<@Ref Net> nets;
  }

  public abstract static class Edit extends Twin<Edit> implements Identity {
    @Tag(1)
    public @Nullable Edit before;

    @Tag(2)
    public long time;

    @Tag(3)
    public Gate gate;
  }

  public static final class Retime extends Edit {
    @Tag(4)
    public float oldDelay;
  }

  public static final class Rewire extends Edit {
    @Tag(4)
    public byte pin;

    @Tag(5)
    public Net oldNet;
  }

  public static final class Design implements Identity {
    @Tag(1)
    public @Ref(enable = false) ArrayList<@Ref Sheet> sheets;

    @Tag(2)
    public @Nullable Edit lastEdit;
  }

  /** Finds the copy of a gate or a net by its number. */
  static Design copy(Design design) {
    Design copy = new Design();
    List<Net> nets = new ArrayList<>();
    List<Gate> gates = new ArrayList<>();
    copy.sheets = new ArrayList<>(design.sheets);
    copy.sheets.replaceAll(sheet -> copy(sheet, nets, gates));
    Edit later = null;
    for (Edit original = design.lastEdit; original != null; original = original.before) {
      Edit edit = original.twin();
      edit.gate = gates.get(edit.gate.number);
      if (edit instanceof Rewire rewire) {
        rewire.oldNet = nets.get(rewire.oldNet.number);
      }
      if (later == null) {
        copy.lastEdit = edit;
      } else {
        later.before = edit;
      }
      later = edit;
    }
    return copy;
  }

  private static Sheet copy(Sheet original, List<Net> nets, List<Gate> gates) {
    Sheet sheet = original.twin();
    sheet.nets = new ArrayList<>(sheet.nets);
    sheet.nets.replaceAll(Net::twin);
    nets.addAll(sheet.nets);
    sheet.gates = new ArrayList<>(sheet.gates);
    sheet.gates.replaceAll(Gate::twin);
    gates.addAll(sheet.gates);
    for (Net net : sheet.nets) {
      net.driver = net.driver == null ? null : gates.get(net.driver.number);
      net.route = new ArrayList<>(net.route);
      net.route.replaceAll(Bend::twin);
    }
    for (Gate gate : sheet.gates) {
      Net[] inputs = gate.inputs;
      gate.inputs = new Net[inputs.length];
      Arrays.setAll(gate.inputs, pin -> nets.get(inputs[pin].number));
      gate.output = nets.get(gate.output.number);
    }
    return sheet;
  }
}
