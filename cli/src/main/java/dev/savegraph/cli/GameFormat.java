package dev.savegraph.cli;

import static dev.savegraph.schema.diagnostic.DiagnosticRenderer.printable;

import dev.savegraph.SaveFormat;
import dev.savegraph.error.BindingException;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the {@link SaveFormat} that a static field of a game's classes holds. */
final class GameFormat {
  private GameFormat() {}

  /**
   * A loader of the game's classes. It shares Savegraph with this command, but none of the other
   * libraries, of which the game may have its own versions.
   */
  static URLClassLoader loader(List<Path> classPath) throws IOException {
    URL[] urls = new URL[classPath.size()];
    for (int i = 0; i < urls.length; i++) {
      if (!Files.exists(classPath.get(i))) {
        throw new NoSuchFileException(classPath.get(i).toString());
      }
      urls[i] = classPath.get(i).toUri().toURL();
    }
    ClassLoader savegraph =
        new ClassLoader(ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            return name.startsWith("dev.savegraph.")
                ? SaveFormat.class.getClassLoader().loadClass(name)
                : super.findClass(name);
          }
        };
    return new URLClassLoader(urls, savegraph);
  }

  /** Initialises the class of a field such as {@code com.acme.Saves.FORMAT}, and reads it. */
  static SaveFormat find(String name, ClassLoader loader) {
    int dot = name.lastIndexOf('.');
    Class<?> owner = dot < 0 ? null : findClass(name.substring(0, dot), loader);
    if (owner == null) {
      throw refusal(name, "names no class on the class path; write it like com.acme.Saves.FORMAT");
    }
    try {
      Field field = owner.getDeclaredField(name.substring(dot + 1));
      if (!Modifier.isStatic(field.getModifiers()) || field.getType() != SaveFormat.class) {
        throw refusal(name, "is no static field of the type SaveFormat");
      }
      field.setAccessible(true);
      if (field.get(null) instanceof SaveFormat format) {
        return format;
      }
      throw refusal(name, "is null; name a field that its class sets by itself");
    } catch (ReflectiveOperationException e) {
      throw refusal(name, "is no field of " + owner.getName());
    } catch (ExceptionInInitializerError e) {
      throw refusal(
          name,
          "cannot be made without the game: "
              + e.getCause()
              + "; keep the format with the migrations in a class that needs nothing else");
    }
  }

  /** Also finds a nested class whose name is written with dots. */
  private static @Nullable Class<?> findClass(String name, ClassLoader loader) {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException e) {
      int dot = name.lastIndexOf('.');
      return dot < 0
          ? null
          : findClass(name.substring(0, dot) + "$" + name.substring(dot + 1), loader);
    }
  }

  static BindingException refusal(String name, String problem) {
    return new BindingException(printable(name + " " + problem));
  }
}
