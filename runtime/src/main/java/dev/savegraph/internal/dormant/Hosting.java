package dev.savegraph.internal.dormant;

import dev.savegraph.binding.Attachments;
import dev.savegraph.binding.SavedObject;
import dev.savegraph.internal.save.JointCapture;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The dormant data that one live object hosts. It is attached to the object as the fields of an
 * add-on are, so the data follows the object into whatever save holds it next, and is freed with
 * its last host. The fields are guarded by {@link #LOCK}.
 */
final class Hosting {
  static final Object LOCK = new Object();

  private static final Attachments OF_GENERATED = new Attachments(SavedObject.class, Hosting.class);
  private static final Attachments OF_OTHERS = new Attachments(Object.class, Hosting.class);

  /** The dormant data of every load, until the collector has found it gone. */
  private static final Set<Object> inUse = new HashSet<>();

  private static final ReferenceQueue<DormantData> COLLECTED = new ReferenceQueue<>();

  /** The names of the classes that have ever had hosts. A save skips all others. */
  private static final Set<String> classes = new HashSet<>();

  /** The data that has the object's hidden parts. */
  @Nullable DormantData data;

  /** The object's ID in the whole graph of {@link #data}. */
  int id;

  /** The data whose dormant roots the object hosts. */
  @Nullable DormantData roots;

  private Hosting() {}

  /** Null for an object that has never been a host. */
  static @Nullable Hosting find(Object object) {
    return (Hosting) (object instanceof SavedObject ? OF_GENERATED : OF_OTHERS).find(object);
  }

  /** That of an object, which hosts nothing yet if it is new. */
  static Hosting of(Object object) {
    Attachments attachments = object instanceof SavedObject ? OF_GENERATED : OF_OTHERS;
    return (Hosting) attachments.attach(object, new Hosting());
  }

  /** Has saves look for hosts among the objects of these classes, for as long as the data lives. */
  static void announce(DormantData data, Collection<String> classNames) {
    synchronized (LOCK) {
      forgetCollected();
      classes.addAll(classNames);
      inUse.add(new WeakReference<>(data, COLLECTED));
      JointCapture.mayMeetDormantData = true;
    }
  }

  static boolean mayBeIn(String className) {
    synchronized (LOCK) {
      return classes.contains(className);
    }
  }

  static void forgetCollected() {
    synchronized (LOCK) {
      // Any search makes a weak table let go of what it holds for the hosts that are gone.
      var unused = OF_OTHERS.find(LOCK);
      for (Object gone; (gone = COLLECTED.poll()) != null; ) {
        inUse.remove(gone);
      }
      JointCapture.mayMeetDormantData = !inUse.isEmpty();
    }
  }
}
