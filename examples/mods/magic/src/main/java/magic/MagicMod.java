package magic;

import dev.savegraph.AddOn;
import dev.savegraph.SaveData;
import town.Mod;
import town.Person;
import town.World;

/** Everybody gathers mana, gets a wand for it, and then joins the guild and charges the wand. */
public final class MagicMod implements Mod {
  private static final String GUILD = MagicSchema.ADD_ON.root("guild");

  @Override
  public AddOn addOn() {
    return MagicSchema.ADD_ON;
  }

  @Override
  public void endDay(World world, SaveData save) {
    Guild guild = save.getOrDefault(GUILD, Guild.class, new Guild());
    save.put(GUILD, guild);
    for (Person person : world.people) {
      MagicPerson mage = MagicPerson.of(person);
      mage.mana += 1 + person.id % 3;
      if (mage.favourite != null) {
        mage.favourite.charges += mage.mana;
      } else if (mage.mana >= 12) {
        mage.favourite = new Wand();
        person.bag.add(mage.favourite);
        guild.members.add(person);
      }
    }
  }
}
