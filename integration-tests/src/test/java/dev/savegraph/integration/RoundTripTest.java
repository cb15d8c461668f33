package dev.savegraph.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.RoundTrip;
import dev.savegraph.SaveFormat;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.Workspace;
import java.util.Map;
import org.junit.jupiter.api.Test;
import town.TownSchema;
import town.World;

class RoundTripTest {
  @Test
  void aGeneratedGraphPassesAndItsCopyIsReturned() {
    World world = Towns.random(1, 50, 10);
    World loaded = RoundTrip.assertExact(TownSchema.FORMAT, world);
    assertThat(loaded).isNotSameAs(world);
    assertThat(loaded.people).hasSameSizeAs(world.people);
  }

  @Test
  void aFieldThatIsNotSavedIsReportedWithTheWayToAcceptIt() throws Exception {
    try (Workspace workspace = new Workspace()) {
      Program program =
          workspace.build(
              "schema Game version 1; package game; @java(\"lib.Hero\") class Hero { hp: int32; }",
              Map.of(
                  "lib.Hero",
                  "package lib; public class Hero { int hp; public transient int rage; }"));
      SaveFormat format = program.format();
      Object hero = program.create("lib.Hero");
      hero.getClass().getField("rage").set(hero, 7);
      assertThatThrownBy(() -> RoundTrip.assertExact(format, hero))
          .isInstanceOf(AssertionError.class)
          .hasMessage(
              """
              the loaded graph differs:
                Hero.rage: was 7, is 0
              If a field is meant to differ, add it to the arguments of assertExact:
                "Hero.rage\"""");
      assertThat(RoundTrip.assertExact(format, hero, "Hero.rage")).extracting("rage").isEqualTo(0);
    }
  }
}
