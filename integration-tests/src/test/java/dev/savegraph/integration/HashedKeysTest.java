package dev.savegraph.integration;

import static dev.savegraph.integration.Cases.FORMAT;
import static dev.savegraph.integration.Cases.assertRefused;
import static dev.savegraph.integration.Cases.assertRoundTrips;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cases.Cell;
import cases.Club;
import cases.Member;
import cases.Team;
import dev.savegraph.error.LimitException;
import dev.savegraph.error.SaveException;
import dev.savegraph.integration.harness.CollidingPairs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HashedKeysTest {
  private static final String REPEATED =
      " has two keys that are equal, so one of them would be lost";

  private final Club club = chessClub();
  private final Member ann = Member.of("Ann", club);
  private final Member bob = Member.of("Bob", club);

  @Test
  void keysWhoseHashReadsTheirOwnerAreFoundAfterLoading() {
    club.members.addAll(List.of(ann, bob));
    club.ranks.put(ann, 1);
    club.ranks.put(bob, 2);
    club.pairs.addAll(List.of(List.of(ann, bob), List.of(bob, ann)));
    club.anything = Map.of(List.of(ann), 1, bob, 2);

    Club loaded = assertRoundTrips(ann).club;

    assertThat(loaded.members.contains(Member.of("Bob", loaded))).isTrue();
    assertThat(loaded.ranks.get(Member.of("Ann", loaded))).isEqualTo(1);
  }

  @Test
  void keysWhoseHashReadsAnotherSetAreFoundAfterLoading() {
    club.teams.addAll(List.of(team(ann), team(bob), team(ann, bob)));

    Club loaded = assertRoundTrips(club);

    assertThat(loaded.teams.contains(team(Member.of("Bob", loaded)))).isTrue();
  }

  @Test
  void keysMayDifferOnlyAtTheEndOfALongChainOfSets() {
    for (Member member : List.of(ann, bob)) {
      Team team = team(member);
      for (int depth = 0; depth < 150; depth++) {
        Team above = new Team();
        above.subteams.add(team);
        team = above;
      }
      club.teams.add(team);
    }

    assertRoundTrips(club);
  }

  @Test
  void equalObjectsStayTwo() {
    club.roll.addAll(List.of(ann, Member.of("Ann", club), ann));

    List<Member> roll = assertRoundTrips(club).roll;

    assertThat(roll.get(1)).isEqualTo(roll.get(0)).isNotSameAs(roll.get(0));
    assertThat(roll.get(2)).isSameAs(roll.get(0));
  }

  @Test
  void setItemsThatHaveBecomeEqualFailTheSave() {
    club.members.addAll(List.of(ann, bob));
    bob.name = "Ann";

    assertRefused(club, "Club.members" + REPEATED);
  }

  @Test
  void mapKeysThatHaveBecomeEqualFailTheSave() {
    club.ranks.putAll(Map.of(ann, 1, bob, 2));
    bob.name = "Ann";

    assertRefused(club, "Club.ranks" + REPEATED);
  }

  @Test
  void listsThatHaveBecomeEqualFailTheSave() {
    List<Integer> route = new ArrayList<>();
    club.routes.addAll(List.of(List.of(1), route));
    route.add(1);

    assertRefused(club, "Club.routes" + REPEATED);
  }

  @Test
  void aSetWithAnotherIdeaOfEqualityFailsTheSave() {
    club.words = Collections.newSetFromMap(new IdentityHashMap<>());
    club.words.add("aa");
    club.words.add("a".repeat(2));

    assertRefused(club, "Club.words" + REPEATED);
  }

  @Test
  void keysInAnAnyAreComparedByContent() {
    club.anything = keys(new byte[] {1, 2}, new byte[] {1}, List.of(new byte[] {1, 2}));
    assertThat((Map<?, ?>) Cases.reload(club).anything).hasSize(3);

    String same = "Club.anything.keys[2] is stored with the same content as Club.anything.keys[0]";
    club.anything = keys(new byte[] {1, 2}, "between", new byte[] {1, 2});
    assertRefused(club, same);
    club.anything = keys(List.of(new byte[0]), 1, List.of(new byte[0]));
    assertRefused(club, same);
    club.anything = keys(keys("a", new byte[0]), 1, keys(new byte[0], "a"));
    assertRefused(club, same);
  }

  private static Map<Object, Object> keys(Object... keys) {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (Object key : keys) {
      map.put(key, true);
    }
    return map;
  }

  @Test
  void itemsThatAreEqualOnlyAfterLoadingFailTheLoad() {
    bob.name = "Ann";
    bob.badge = 1;
    club.members.addAll(List.of(ann, bob));
    byte[] bytes = FORMAT.toBytes(club);

    assertThatThrownBy(() -> FORMAT.fromBytes(bytes, Club.class))
        .isInstanceOf(SaveException.class)
        .hasMessage("Club.members" + REPEATED);
  }

  @Test
  void atMost8192KeysMayHaveOneHash() {
    club.cells.addAll(cellsWithOneHash(8192));
    club.cells.add(new Cell(0, 1));
    assertThat(Cases.reload(club).cells).hasSize(8193);

    club.cells.add(cellsWithOneHash(8193).get(8192));
    assertThatThrownBy(() -> FORMAT.toBytes(club))
        .isInstanceOf(LimitException.class)
        .hasMessage("Club.cells has too many keys with the same hashCode");
  }

  @Test
  void theCollectionsOfASaveShareThatLimit() {
    Map<Object, Object> cells = new LinkedHashMap<>();
    cellsWithOneHash(1025).forEach(cell -> cells.put(cell, true));
    Club root = new Club();
    root.anything = Collections.nCopies(63, cells);
    assertThat((List<?>) Cases.reload(root).anything).hasSize(63);

    root.anything = Collections.nCopies(64, cells);
    assertThatThrownBy(() -> FORMAT.toBytes(root)).isInstanceOf(LimitException.class);
  }

  @Test
  void keysOfTwoClassesCountSinceATableCannotOrderThem() {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (long i = 1; i <= 6000; i++) {
      map.put(i << 32 | i, true);
      map.put(Double.longBitsToDouble(i << 32 | i), true);
    }
    club.anything = map;

    assertThatThrownBy(() -> FORMAT.toBytes(club)).isInstanceOf(LimitException.class);
  }

  @Test
  void stringsHaveNoSuchLimitSinceATableCanOrderThem() {
    club.words = new LinkedHashSet<>();
    for (int i = 2048; i < 4096; i++) {
      club.words.add(Integer.toBinaryString(i).replace("0", "Aa").replace("1", "BB"));
    }
    assertThat(club.words.stream().map(String::hashCode).distinct()).hasSize(1);

    assertRoundTrips(club);
  }

  private static List<Cell> cellsWithOneHash(int count) {
    List<Cell> cells =
        IntStream.range(0, count)
            .mapToObj(i -> new Cell(CollidingPairs.first(i), CollidingPairs.second(i)))
            .toList();
    assertThat(cells.stream().map(Cell::hashCode).distinct()).hasSize(1);
    return cells;
  }

  private static Club chessClub() {
    Club club = new Club();
    club.name = "Chess";
    return club;
  }

  private static Team team(Member... members) {
    Team team = new Team();
    Collections.addAll(team.members, members);
    return team;
  }
}
