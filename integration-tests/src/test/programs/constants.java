package constants;

import java.util.*;

/**
 * Constants that are compared by identity: plain, anonymous, lambdas, and a singleton with a state.
 */
class World {
  static class Weather {
    static final Weather RAIN = new Weather("rain");
    static final Weather FOG =
        new Weather("fog") {
          @Override
          int sight() {
            return 1;
          }
        };
    final String name;

    Weather(String name) {
      this.name = name;
    }

    int sight() {
      return 9;
    }
  }

  interface Spell {
    int cast(int health);
  }

  static class Spells {
    static final Spell HEAL = health -> health + 5;
  }

  static final class Score {
    static final Score INSTANCE = new Score();
    int points;

    private Score() {}
  }

  static final Comparator<String> BY_LENGTH = Comparator.comparingInt(String::length);
  static final int[] START = {1, 2};

  Weather today;
  Weather tomorrow;
  Score score;
  int[] position;
  List<Spell> spells = new ArrayList<>();
  Set<String> words;

  static World make() {
    World world = new World();
    world.today = Weather.RAIN;
    world.tomorrow = Weather.FOG;
    world.spells.add(Spells.HEAL);
    world.position = START;
    world.score = Score.INSTANCE;
    world.score.points = 12;
    world.words = new TreeSet<>(BY_LENGTH);
    world.words.add("aaa");
    return world;
  }

  String play() {
    words.add("zz");
    return List.of(
            today == Weather.RAIN,
            tomorrow == Weather.FOG,
            tomorrow.sight(),
            spells.get(0) == Spells.HEAL,
            Score.INSTANCE.points,
            score == Score.INSTANCE,
            words,
            position == START)
        .toString();
  }
}
