package toys;

import dev.savegraph.AddOn;
import dev.savegraph.SaveData;
import town.Mod;
import town.Person;
import town.World;

/** Each day one person gets a toy wand, and everybody enjoys those that they have. */
public final class ToysMod implements Mod {
  @Override
  public AddOn addOn() {
    return ToysSchema.ADD_ON;
  }

  @Override
  public void endDay(World world, SaveData save) {
    Wand wand = new Wand();
    wand.colour = world.day % 2 == 0 ? "red" : "blue";
    world.people.get(world.day % world.people.size()).bag.add(wand);
    for (Person person : world.people) {
      ToysPerson.of(person).joy += (int) person.bag.stream().filter(Wand.class::isInstance).count();
    }
  }
}
