package dev.savegraph.integration.bound;

import static dev.savegraph.integration.bound.Formats.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.AfterLoad;
import dev.savegraph.LoadContext;
import dev.savegraph.SaveFormat;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Existing classes with factories, and as the live objects of a load. */
class LiveBoundTest {
  private static final String SCHEMA =
      """
      #class Rule { key id: int32; text: string; }
      #class Lamp { room: Room; @refilled modes: set<string>; }
      #class Room { names: list<string>?; rule: Rule?; lamp: Lamp?; }
      """;

  @AutoClose private final Formats formats = new Formats(LiveBoundTest.class);

  private record Rule(int id, String text) {}

  private static final class Lamp {
    final Room room;
    final Set<String> modes = new TreeSet<>(Comparator.reverseOrder());

    Lamp(Room room) {
      this.room = room;
    }
  }

  private static final class Room implements AfterLoad {
    final List<String> names = new ArrayList<>();
    Rule rule;
    Lamp lamp;
    transient boolean refusesLoads;

    @Override
    public void afterLoad(LoadContext context) {
      if (refusesLoads) {
        throw new IllegalStateException("busy");
      }
    }
  }

  private static SaveFormat withLamps(SaveFormat format) {
    return format.withFactory(Lamp.class, stored -> new Lamp(stored.ref("room", Room.class)));
  }

  @Test
  void aClassWithoutAPlainConstructorLoadsWithOrWithoutAFactory() throws SchemaException {
    SaveFormat format = formats.of(SCHEMA);
    Room room = new Room();
    room.lamp = new Lamp(room);
    room.lamp.modes.addAll(List.of("dim", "off"));

    Room loaded = copy(withLamps(format), room);

    assertThat(loaded.lamp.room).isSameAs(loaded);
    assertThat(loaded.lamp.modes).isInstanceOf(TreeSet.class).containsExactly("off", "dim");
    assertThat(copy(format, room).lamp.modes)
        .isInstanceOf(TreeSet.class)
        .containsExactly("off", "dim");
  }

  @Test
  void loadIntoReplacesRecordsAndIsUndoneIfItFails() throws SchemaException {
    SaveFormat format = withLamps(formats.of(SCHEMA));
    Room room = new Room();
    room.names.add("saved");
    room.rule = new Rule(1, "saved");
    byte[] bytes = format.toBytes(room);
    room.names.set(0, "live");
    room.rule = new Rule(1, "live");
    room.refusesLoads = true;

    assertThatThrownBy(() -> format.loadInto(bytes, room)).hasRootCauseMessage("busy");
    assertThat(List.of(room.names, room.rule))
        .containsExactly(List.of("live"), new Rule(1, "live"));

    room.refusesLoads = false;
    format.loadInto(bytes, room);
    assertThat(List.of(room.names, room.rule))
        .containsExactly(List.of("saved"), new Rule(1, "saved"));
  }
}
