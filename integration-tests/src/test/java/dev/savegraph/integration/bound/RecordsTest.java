package dev.savegraph.integration.bound;

import static dev.savegraph.integration.bound.Formats.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.Reflection;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RecordsTest {
  private static final String SCHEMA =
      """
      #class Chain { value: int32; next: Chain?; @copied extra: any?; }
      #class Team { @unmodifiable members: set<Player>; }
      #struct Bench { @unmodifiable members: set<Player>; }
      #class Player { name: string; team: Team?; bench: Bench?; }
      """;

  @AutoClose private final Formats formats = new Formats(RecordsTest.class);

  private record Chain(int value, Chain next, Object extra) {
    Chain {
      if (value < 0) {
        throw new IllegalArgumentException("negative");
      }
    }
  }

  private record Team(Set<Player> members) {
    Team {
      members = Set.copyOf(members);
    }
  }

  private record Bench(Set<Player> members) {
    Bench {
      members = Set.copyOf(members);
    }
  }

  private static final class Player {
    String name;
    Team team;
    Bench bench;

    static Player named(String name) {
      Player player = new Player();
      player.name = name;
      return player;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Player player && name.equals(player.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }

  @Test
  void recordsKeepTheirIdentityAtAnyDepth() throws SchemaException {
    Chain last = new Chain(0, null, null);
    Chain chain = last;
    for (int i = 1; i <= 100_000; i++) {
      chain = new Chain(i, chain, i % 1000 == 0 ? List.of(last) : null);
    }

    Chain loaded = copy(formats.of(SCHEMA), chain);

    Object shared = ((List<?>) loaded.extra()).get(0);
    for (int i = 100_000; i > 0; i--, loaded = loaded.next()) {
      assertThat(loaded.value()).isEqualTo(i);
    }
    assertThat(loaded).isSameAs(shared);
  }

  @Test
  void aConstructorThatCopiesASetGetsAllOfItEvenInACycle() throws SchemaException {
    Player ann = Player.named("Ann");
    Player bob = Player.named("Bob");
    ann.team = new Team(Set.of(ann, bob));
    bob.team = ann.team;
    ann.bench = new Bench(Set.of(ann, bob));

    Player loaded = copy(formats.of(SCHEMA), ann);

    assertThat(loaded.team.members().containsAll(List.of(ann, bob))).isTrue();
    assertThat(loaded.bench.members().containsAll(List.of(ann, bob))).isTrue();
    loaded.team.members().forEach(member -> assertThat(member.team).isSameAs(loaded.team));
  }

  @Test
  void aRecordThatHoldsItselfIsRefusedWhenItIsSaved() throws SchemaException {
    List<Object> loop = new ArrayList<>();
    Chain chain = new Chain(1, null, loop);
    loop.add(chain);
    SaveFormat format = formats.of(SCHEMA);

    assertThatThrownBy(() -> format.toBytes(chain))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageContaining("Chain.extra")
        .hasMessageContaining("a record that holds itself");
  }

  @Test
  void whatAConstructorThrowsHasThePath() throws SchemaException {
    Program generated = formats.build("class Chain { value: int32; next: Chain?; extra: any?; }");
    Object first = generated.create("Chain");
    Object second = generated.create("Chain");
    Reflection.set(first, "next", second);
    Reflection.set(second, "value", -1);
    byte[] bytes = generated.format().toBytes(first);
    SaveFormat format = formats.of(SCHEMA);

    assertThatThrownBy(() -> format.read(bytes))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageStartingWith("Chain.next.value")
        .hasRootCauseMessage("negative");
  }
}
