package game;

/** The hand-written half of a partial class. */
public final class Hero extends HeroBase {
  static Hero of(int id, String name) {
    Hero hero = new Hero();
    hero.id = id;
    hero.name = name;
    return hero;
  }
}
