package refused_registry;

import java.util.*;

/**
 * An object in a static list that changes. Refused: World.pet is also held by the static field
 * Pet.ALL
 */
class World {
  static class Pet {
    static final List<Pet> ALL = new ArrayList<>();

    Pet() {
      ALL.add(this);
    }
  }

  Pet pet;

  static World make() {
    World world = new World();
    world.pet = new Pet();
    return world;
  }

  String play() {
    return "" + Pet.ALL.contains(pet);
  }
}
