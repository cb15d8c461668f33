package game;

import engine.Node;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code save FILE} writes a world, and {@code load FILE} prints the one that it reads. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    Path file = Path.of(args[1]);
    if (args[0].equals("save")) {
      GameSchema.FORMAT.save(world(), file);
      return;
    }
    World world = GameSchema.FORMAT.load(file, World.class);
    Hero ann = world.heroes.get(0);
    Hero bo = world.heroes.get(1);
    boolean isWhole =
        ann.friends.contains(bo)
            && bo.friends.contains(ann)
            && world.ruler == ann
            && ann.pocket.equals(List.of(Job.IDLE, new Place(7, 8), bo));
    System.out.println(List.of(ann.name, ann.job, ann.place.y(), isWhole, world.scene));
  }

  private static World world() {
    Hero ann = Hero.of(1, "Ann");
    Hero bo = Hero.of(2, "Bo");
    ann.job = Job.SMITH;
    ann.place = new Place(1, 2);
    ann.friends.add(bo);
    bo.friends.add(ann);
    ann.rival = GameSchema.FORMAT.link(Hero.class, 2);
    ann.pocket.addAll(List.of(Job.IDLE, new Place(7, 8), bo));
    World world = new World();
    world.heroes.addAll(List.of(ann, bo));
    world.ruler = ann;
    world.scene = new Node("title");
    return world;
  }
}
