package dev.savegraph.bench.circuit;

import dev.savegraph.SaveFormat;
import dev.savegraph.bench.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * Sheets of 200 gates, each wired to nets of its sheet, and a history with an edit for every other
 * gate.
 */
public final class CircuitWorkload implements Workload {
  private static final int GATES_PER_SHEET = 200;
  private static final List<Logic> LOGICS = List.of(Logic.values());

  @Override
  public Design build(int objects) {
    Random random = new Random(objects);
    Design design = new Design();
    int gates = Math.max(1, objects * 2 / 5);
    for (int first = 0; first < gates; first += GATES_PER_SHEET) {
      design.sheets.add(sheet(first, Math.min(GATES_PER_SHEET, gates - first), random));
    }
    for (int i = 0; i < gates / 2; i++) {
      Edit edit = edit(any(design.sheets, random), random);
      edit.time = 1_700_000_000_000L + 900L * i;
      edit.before = design.lastEdit;
      design.lastEdit = edit;
    }
    return design;
  }

  private static Sheet sheet(int firstNumber, int gates, Random random) {
    Sheet sheet = new Sheet();
    sheet.title = "Sheet " + firstNumber / GATES_PER_SHEET;
    for (int i = 0; i < gates; i++) {
      Net net = new Net();
      net.number = firstNumber + i;
      net.label = random.nextInt(8) == 0 ? "signal_" + net.number : null;
      for (int bends = random.nextInt(5); bends > 0; bends--) {
        net.route.add(new Bend((short) random.nextInt(2000), (short) random.nextInt(1400)));
      }
      sheet.nets.add(net);
    }
    for (Net output : sheet.nets) {
      Gate gate = new Gate();
      gate.number = output.number;
      gate.logic = any(LOGICS, random);
      gate.delay = random.nextFloat();
      gate.inputs = new Net[gate.logic == Logic.NOT ? 1 : 2 + random.nextInt(2)];
      Arrays.setAll(gate.inputs, pin -> any(sheet.nets, random));
      gate.output = output;
      output.driver = gate;
      sheet.gates.add(gate);
    }
    return sheet;
  }

  private static Edit edit(Sheet sheet, Random random) {
    Gate gate = any(sheet.gates, random);
    if (random.nextBoolean()) {
      Retime retime = new Retime();
      retime.gate = gate;
      retime.oldDelay = random.nextFloat();
      return retime;
    }
    Rewire rewire = new Rewire();
    rewire.gate = gate;
    rewire.pin = (byte) random.nextInt(gate.inputs.length);
    rewire.oldNet = any(sheet.nets, random);
    return rewire;
  }

  private static <T> T any(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }

  @Override
  public SaveFormat format() {
    return CircuitSchema.FORMAT;
  }

  @Override
  public Class<?> plainClasses() {
    return PlainCircuit.class;
  }

  @Override
  public Object copy(Object plainRoot) {
    return PlainCircuit.copy((PlainCircuit.Design) plainRoot);
  }
}
