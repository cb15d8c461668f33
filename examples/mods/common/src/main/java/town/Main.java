package town;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.SaveInfo;
import dev.savegraph.type.AddOnDef;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/**
 * Plays some days: {@code SAVE DAYS [MOD.jar]...}. A mod after {@code --idle} is on, but does
 * nothing.
 */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    Path path = Path.of(args[0]);
    SaveFormat format = Release.format().withUnknownDataKept();
    List<Mod> active = new ArrayList<>();
    boolean isIdle = false;
    for (String argument : List.of(args).subList(2, args.length)) {
      if (argument.equals("--idle")) {
        isIdle = true;
        continue;
      }
      Mod mod = loadMod(Path.of(argument));
      format = format.withAddOn(mod.addOn());
      if (!isIdle) {
        active.add(mod);
      }
    }

    SaveData save = Files.exists(path) ? resume(format, path) : found();
    World world = save.get(SaveData.MAIN, World.class);
    for (int days = Integer.parseInt(args[1]); days > 0; days--) {
      playDay(world);
      active.forEach(mod -> mod.endDay(world, save));
    }
    format.save(save, path);
    System.out.println("  day " + world.day + ", with " + format.schema().addOns());
  }

  /** Each mod gets a class loader of its own, so two may have classes of one name. */
  private static Mod loadMod(Path jar) throws IOException {
    ClassLoader loader =
        new URLClassLoader(new URL[] {jar.toUri().toURL()}, Main.class.getClassLoader());
    return ServiceLoader.load(Mod.class, loader).findFirst().orElseThrow();
  }

  private static SaveData resume(SaveFormat format, Path path) throws IOException {
    for (AddOnDef needed : SaveInfo.read(path).addOns()) {
      if (format.schema().addOns().stream().noneMatch(on -> on.name().equals(needed.name()))) {
        System.out.println("  " + needed + " is off, and its data is kept");
      }
    }
    return format.read(path);
  }

  private static SaveData found() {
    World world = new World();
    for (int id = 1; id <= 4; id++) {
      world.people.add(newPerson(id));
    }
    return new SaveData().put(SaveData.MAIN, world);
  }

  private static void playDay(World world) {
    world.day++;
    for (Person person : world.people) {
      Release.work(person, world.day);
      if ((world.day + person.id) % 2 == 0) {
        Release.eat(person);
      }
    }
    if (world.day % 4 == 0) {
      world.people.remove(0);
      world.people.add(newPerson(100 + world.day));
    }
  }

  private static Person newPerson(int id) {
    Person person = new Person();
    person.id = id;
    return person;
  }
}
