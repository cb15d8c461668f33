package dev.savegraph.compiler.java;

import dev.savegraph.compiler.backend.Backend;
import dev.savegraph.compiler.java.annotation.JavaAnnotations;
import dev.savegraph.compiler.java.keep.KeepRules;
import dev.savegraph.compiler.java.keep.NativeImageMetadata;
import dev.savegraph.internal.extern.JdkValues;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.extension.AnnotationDef;
import dev.savegraph.schema.model.CheckedSchema;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Generates Java sources, and the rules that keep a shrinker or GraalVM from breaking them. */
public final class JavaBackend implements Backend {
  @Override
  public String name() {
    return "java";
  }

  @Override
  public String folderDescription() {
    return "The source root for Java.";
  }

  @Override
  public List<FileType> fileTypes() {
    return List.of(
        new FileType(".java", "//"),
        new FileType(KeepRules.EXTENSION, "#"),
        NativeImageMetadata.TYPE);
  }

  @Override
  public boolean takesAddOns() {
    return true;
  }

  @Override
  public List<AnnotationDef> annotations() {
    return JavaAnnotations.ALL;
  }

  @Override
  public @Nullable String hintForUnknownType(String name) {
    String className = JdkValues.classNamed(name);
    JdkValues.Entry standard =
        className == null || name.equals("Object") ? null : JdkValues.named(className);
    if (standard == null) {
      return null;
    }
    return "declare it as an extern: `@java(\"%s\") extern %s = %s;`"
        .formatted(
            className,
            name + (standard.storedAs().contains("<T>") ? "<T>" : ""),
            standard.storedAs());
  }

  @Override
  public List<Diagnostic> check(CheckedSchema schema) {
    // The other checks need the Java name of every type, so these errors come first.
    List<Diagnostic> unnamed = JavaAnnotations.checkTypeNames(schema);
    unnamed.addAll(AddOnView.checkNames(schema));
    return unnamed.isEmpty() ? JavaChecks.check(new JavaNames(schema)) : unnamed;
  }

  @Override
  public Map<String, String> generate(CheckedSchema schema) {
    Map<String, String> files = new TreeMap<>(JavaGenerator.generate(schema));
    files.putAll(KeepRules.generate(schema));
    files.putAll(NativeImageMetadata.generate(schema));
    return files;
  }
}
