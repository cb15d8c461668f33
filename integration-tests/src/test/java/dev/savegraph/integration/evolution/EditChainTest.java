package dev.savegraph.integration.evolution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;

/**
 * Whatever chain of edits the compiler accepts, the first release's saves load in every later one.
 */
class EditChainTest {
  private static final List<String> GROWTH =
      List.of(
          "add type",
          "add type",
          "add type",
          "add field",
          "add field",
          "toggle interface",
          "insert base");

  private Editor editor;
  private Draft draft;
  private Release release;

  @Property(tries = 50, seed = "4", shrinking = ShrinkingMode.OFF)
  void firstSavesLoadAsTheModelPredicts(@ForAll Random random) {
    grow(random);
    tryEdits(List.of(), 1);
    List<World> worlds =
        Stream.generate(() -> world(random)).limit(3).filter(Objects::nonNull).toList();
    Assume.that(!worlds.isEmpty());
    List<byte[]> saves = worlds.stream().map(world -> release.save(world.objects)).toList();
    StringBuilder chain = new StringBuilder(draft.text(1));
    for (int step = 0; step < 60; step++) {
      List<String> kinds =
          Stream.generate(() -> editor.pick(editor.kinds()))
              .limit(random.nextInt(4) == 0 ? 2 : 1)
              .toList();
      if (tryEdits(kinds, 1)) {
        Statistics.label("accepted").collect(kinds.get(0));
        chain.append('\n').append(kinds).append('\n').append(draft.text(1));
        for (int i = 0; i < saves.size(); i++) {
          check(worlds.get(i), saves.get(i), chain);
        }
      }
    }
    // A compiler that refused everything would pass too.
    Statistics.label("accepted")
        .coverage(
            seen ->
                editor.kinds().stream()
                    .filter(kind -> !kind.equals("forget"))
                    .forEach(kind -> seen.check(kind).count(n -> n >= 5)));
  }

  @Property(tries = 30, seed = "4", shrinking = ShrinkingMode.OFF)
  void afterUncheckedEditsALoadIsValidOrRefused(@ForAll Random random) {
    grow(random);
    World world = world(random);
    Assume.that(world != null);
    // Only some objects are roots, so that dropped data leaves others behind.
    byte[] save = release.save(world.objects, root -> random.nextInt(3) == 0);
    for (int step = 0; step < 40; step++) {
      if (tryEdits(List.of(editor.pick(editor.kinds())), 0)) {
        Throwable refusal =
            catchThrowable(() -> release.convert(save, true, new ArrayList<>(), Release.budget()));
        if (refusal != null) {
          assertThat(refusal).isInstanceOf(IncompatibleSaveException.class);
        }
      }
    }
  }

  private void grow(Random random) {
    editor = new Editor(random);
    draft = new Draft();
    release = null;
    while (draft.types.size() < 9) {
      tryEdits(List.of(editor.pick(random.nextInt(5) == 0 ? editor.kinds() : GROWTH)), 0);
    }
  }

  private void check(World world, byte[] save, StringBuilder chain) {
    try {
      assertThat(release.load(save)).isEqualTo(world.under(draft));
    } catch (RuntimeException | AssertionError e) {
      throw new AssertionError(chain + "\nsaved: " + world.objects + "\n" + e, e);
    }
  }

  private boolean tryEdits(List<String> kinds, int version) {
    try {
      Draft edited = editor.edit(draft, kinds);
      release =
          release == null
              ? Release.first(edited.text(version))
              : release.next(edited.text(version));
      draft = edited;
      return true;
    } catch (Editor.NothingToPick | SchemaException e) {
      return false;
    }
  }

  /** Null where a required reference finds no object. */
  private World world(Random random) {
    try {
      return new World(draft, random);
    } catch (Editor.NothingToPick e) {
      return null;
    }
  }
}
