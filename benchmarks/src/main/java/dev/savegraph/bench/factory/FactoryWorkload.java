package dev.savegraph.bench.factory;

import dev.savegraph.SaveFormat;
import dev.savegraph.bench.Workload;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Assemblers in grids of 40, joined by linked lines of belts that no list holds. */
public final class FactoryWorkload implements Workload {
  private static final int GRID = 40;
  private static final List<Ware> WARES = List.of(Ware.values());
  private static final List<String> NAMES =
      WARES.stream().map(ware -> ware.name().toLowerCase(Locale.ROOT)).toList();

  @Override
  public Plant build(int objects) {
    Random random = new Random(objects);
    Plant plant = new Plant();
    plant.ticks = 86_400_000L;
    for (int made = 0; made < objects; made += GRID + 1) {
      Grid grid = grid(plant.grids.size(), random);
      for (Assembler member : grid.members) {
        Part next = random.nextInt(8) == 0 ? null : grid.members.get(random.nextInt(GRID));
        for (int length = random.nextInt(20); length > 0; length--, made++) {
          member.output = belt(next, random);
          next = member.output;
        }
      }
      plant.grids.add(grid);
    }
    return plant;
  }

  private static Grid grid(int number, Random random) {
    Grid grid = new Grid();
    grid.name = "Grid " + number;
    grid.charge = random.nextDouble();
    grid.history = new float[60];
    for (int i = 0; i < grid.history.length; i++) {
      grid.history[i] = random.nextFloat();
    }
    for (int y = 0; y < GRID; y++) {
      Assembler member = new Assembler();
      member.x = number;
      member.y = y;
      member.recipe = NAMES.get(random.nextInt(NAMES.size()));
      member.label = random.nextInt(10) == 0 ? "Line " + number + "/" + y : null;
      for (int kinds = random.nextInt(4); kinds > 0; kinds--) {
        member.stock.put(NAMES.get(random.nextInt(NAMES.size())), random.nextInt(500));
      }
      grid.members.add(member);
    }
    return grid;
  }

  private static Belt belt(@Nullable Part next, Random random) {
    Belt belt = new Belt();
    belt.x = random.nextInt(4096);
    belt.y = random.nextInt(4096);
    belt.next = next;
    for (int loads = random.nextInt(4); loads > 0; loads--) {
      belt.loads.add(new Load(WARES.get(random.nextInt(WARES.size())), random.nextFloat()));
    }
    return belt;
  }

  @Override
  public SaveFormat format() {
    return FactorySchema.FORMAT;
  }

  @Override
  public Class<?> plainClasses() {
    return PlainFactory.class;
  }

  @Override
  public Object copy(Object plainRoot) {
    return PlainFactory.copy((PlainFactory.Plant) plainRoot);
  }
}
