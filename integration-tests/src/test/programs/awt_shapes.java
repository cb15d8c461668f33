package awt_shapes;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.*;
import java.util.*;

/** The shapes and colours of a drawing editor. */
class World {
  final Rectangle box = new Rectangle(1, 2, 3, 4);
  Rectangle2D dragged = box;
  Point2D pivot;
  Line2D guide;
  Ellipse2D.Float brush;
  Color pen;
  Color[] palette;
  Object clipboard;
  final AffineTransform view = new AffineTransform();

  static World make() {
    World world = new World();
    world.box.grow(1, 1);
    world.pivot = new Point2D.Float(0.1f, 1);
    world.guide = new Line2D.Double(0.1, 2, 3, 4);
    world.brush = new Ellipse2D.Float(1, 2, 3, 4.1f);
    world.pen = Color.RED;
    world.palette =
        new Color[] {new Color(255, 0, 0), new Color(1, 77, 254, 9), new Color(0.3f, 0.1f, 0.7f)};
    world.clipboard = new Point2D.Double(5, 6);
    world.view.rotate(0.3, 4, 5);
    return world;
  }

  String play() {
    box.translate(1, 1);
    String shown =
        dragged
            + " "
            + pivot
            + guide.getP1()
            + brush.getFrame()
            + clipboard
            + view
            + (pen == Color.RED);
    for (Color color : palette) {
      shown += color.getRGB() + Arrays.toString(color.getComponents(null)) + (color == Color.RED);
    }
    return shown;
  }
}
