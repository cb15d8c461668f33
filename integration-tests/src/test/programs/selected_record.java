package selected_record;

import java.util.*;

/** Equal records that {@code ==} tells apart. */
class World {
  record Card(int rank) {}

  List<Card> hand = new ArrayList<>(List.of(new Card(7), new Card(7)));
  Card selected;

  static World make() {
    World world = new World();
    world.selected = world.hand.get(1);
    return world;
  }

  String play() {
    String shown = "";
    for (Card card : hand) {
      shown += card == selected;
    }
    return shown;
  }
}
