package own_serialization;

import java.io.*;
import java.util.*;

/** Classes whose real state only their serialization methods know. */
class World {
  static class Quiver implements Serializable {
    transient int[] arrows = new int[4];
    transient int count;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeObject(Arrays.copyOf(arrows, count));
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      int[] stored = (int[]) in.readObject();
      count = stored.length;
      arrows = Arrays.copyOf(stored, count + 4);
    }
  }

  static class Bow implements Serializable {
    int pull;
  }

  static class Rack implements Serializable {
    List<Bow> bows = new ArrayList<>();
    transient Map<Integer, Bow> byPull = new HashMap<>();
    transient Bow best;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeInt(bows.indexOf(best));
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      best = bows.get(in.readInt());
      byPull = new HashMap<>();
      bows.forEach(bow -> byPull.put(bow.pull, bow));
    }
  }

  public static class Banner implements Externalizable {
    List<String> lines = new ArrayList<>();

    public Banner() {}

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeByte(lines.size());
      for (String line : lines) {
        out.writeUTF(line);
      }
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException {
      for (int left = in.readByte(); left > 0; left--) {
        lines.add(in.readUTF());
      }
    }
  }

  Quiver quiver = new Quiver();
  Rack rack = new Rack();
  Banner banner = new Banner();

  static World make() {
    World world = new World();
    world.quiver.arrows[world.quiver.count++] = 6;
    Bow bow = new Bow();
    bow.pull = 40;
    world.rack.bows.add(bow);
    world.rack.byPull.put(40, bow);
    world.rack.best = bow;
    world.banner.lines.add("onward");
    return world;
  }

  String play() {
    return quiver.count
        + " "
        + quiver.arrows[0]
        + (rack.byPull.get(40) == rack.best)
        + rack.best.pull
        + banner.lines;
  }
}
