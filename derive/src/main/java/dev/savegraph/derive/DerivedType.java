package dev.savegraph.derive;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A declaration of the schema that is bound to a Java type, with all that this run adds to it. It
 * may be new, or come from the existing schema.
 */
final class DerivedType {
  enum Kind {
    CLASS,
    STRUCT,
    ENUM,
    INTERFACE,
    EXTERN
  }

  final Class<?> java;
  final String name;
  final Kind kind;

  /** Whether the schema did not have it. */
  final boolean isNew;

  /** Each new field or constant as it is written, by its name. */
  final Map<String, String> added = new LinkedHashMap<>();

  final List<String> addedParents = new ArrayList<>();

  /** The arguments that the annotations of the type gain, by their names. */
  final Map<String, List<String>> addedAnnotations = new TreeMap<>();

  /** The Java members that are reported as problems, and neither saved nor ignored. */
  final List<String> undecided = new ArrayList<>();

  /** The members of the schema that are reported as gone from the Java type. */
  final Set<String> gone = new HashSet<>();

  /** The names of members, also former and removed ones. */
  final Set<String> takenNames = new HashSet<>();

  /** The name in the schema of each saved Java field. */
  final Map<Field, String> savedFields = new LinkedHashMap<>();

  @Nullable Class<?> base;
  boolean isAbstract;

  /** Whether this run adds the field for the items of a collection that it extends. */
  boolean hasItems;

  /** Of an extern. */
  List<String> parameters = List.of();

  String storedAs = "";

  DerivedType(Class<?> java, String name, Kind kind, boolean isNew) {
    this.java = java;
    this.name = name;
    this.kind = kind;
    this.isNew = isNew;
  }

  void annotate(String annotation, Collection<String> arguments) {
    addedAnnotations.computeIfAbsent(annotation, name -> new ArrayList<>()).addAll(arguments);
  }
}
