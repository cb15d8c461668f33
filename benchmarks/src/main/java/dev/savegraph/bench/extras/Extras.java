package dev.savegraph.bench.extras;

import java.util.Arrays;
import java.util.Collections;
import java.util.Locale;
import java.util.Random;

/** Builds graphs of a given number of values, entries or references. */
public final class Extras {
  private Extras() {}

  /** Integers, strings, doubles and objects, in turn. */
  public static Bag bag(int size) {
    Bag bag = new Bag();
    for (int i = 0; i < size; i++) {
      bag.values.add(
          switch (i % 4) {
            case 0 -> i;
            case 1 -> "value " + i;
            case 2 -> i / 8.0;
            default -> thing(i);
          });
    }
    return bag;
  }

  public static Scores scores(int size) {
    Scores scores = new Scores();
    for (int i = 0; i < size; i++) {
      scores.byThing.put(thing(i), i);
    }
    return scores;
  }

  public static Stock stock(int size) {
    Stock stock = new Stock();
    for (int i = 0; i < size; i++) {
      stock.things.add(thing(i));
    }
    return stock;
  }

  /** Refers to everything in a stock, which is not in the same save. */
  public static Order order(Stock stock) {
    Order order = new Order();
    order.things.addAll(stock.things);
    Collections.shuffle(order.things, new Random(1));
    return order;
  }

  /** Notes that share texts of 300 characters at random, fifty to a text. */
  public static Board board(int size) {
    String[] texts = new String[Math.max(1, size / 50)];
    Arrays.setAll(texts, i -> String.format(Locale.ROOT, "%0300d", i));
    Random random = new Random(1);
    Board board = new Board();
    for (int i = 0; i < size; i++) {
      Note note = new Note();
      note.text = texts[random.nextInt(texts.length)];
      board.notes.add(note);
    }
    return board;
  }

  /** The whole coordinates of a cube, row by row. */
  public static Grid grid(int size) {
    int side = (int) Math.ceil(Math.cbrt(size));
    Grid grid = new Grid();
    for (int i = 0; i < size; i++) {
      int x = i / side / side;
      int y = i / side % side;
      grid.cells.add(new Vec3(x, y, i % side));
    }
    return grid;
  }

  /** The floor for a load, in plain Java. It shares the strings. */
  public static Board copy(Board board) {
    Board copy = new Board();
    for (Note note : board.notes) {
      Note twin = new Note();
      twin.text = note.text;
      copy.notes.add(twin);
    }
    return copy;
  }

  public static Grid copy(Grid grid) {
    Grid copy = new Grid();
    for (Vec3 cell : grid.cells) {
      copy.cells.add(new Vec3(cell.x(), cell.y(), cell.z()));
    }
    return copy;
  }

  private static Thing thing(int id) {
    Thing thing = new Thing();
    thing.id = id;
    return thing;
  }
}
