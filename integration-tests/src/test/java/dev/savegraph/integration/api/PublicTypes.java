package dev.savegraph.integration.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** The public types of a module. Declarations are cut from the source, so every JDK agrees. */
final class PublicTypes {
  /**
   * @param members the declarations of those that are public or protected
   * @param internalImports the simple names of the internal types that its file imports
   */
  record PublicType(
      String name,
      boolean hasJavadoc,
      String header,
      List<String> members,
      List<String> internalImports) {}

  private static final Set<Modifier> VISIBLE = Set.of(Modifier.PUBLIC, Modifier.PROTECTED);

  private final Trees trees;
  private final CompilationUnitTree unit;
  private final String source;
  private final List<PublicType> found;

  private PublicTypes(Trees trees, CompilationUnitTree unit, List<PublicType> found)
      throws IOException {
    this.trees = trees;
    this.unit = unit;
    this.found = found;
    source = unit.getSourceFile().getCharContent(false).toString();
  }

  static List<PublicType> in(Path module) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<PublicType> found = new ArrayList<>();
    try (StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, UTF_8);
        Stream<Path> all = Files.walk(module.resolve("src/main/java/dev"))) {
      var files =
          manager.getJavaFileObjectsFromPaths(
              all.filter(file -> file.toString().endsWith(".java")).toList());
      JavacTask task =
          (JavacTask) compiler.getTask(null, manager, null, List.of("-proc:none"), null, files);
      Trees trees = Trees.instance(task);
      for (CompilationUnitTree unit : task.parse()) {
        PublicTypes reader = new PublicTypes(trees, unit, found);
        for (Tree tree : unit.getTypeDecls()) {
          if (tree instanceof ClassTree type && isVisible(type.getModifiers(), false)) {
            reader.add(new TreePath(new TreePath(unit), type), unit.getPackageName() + ".");
          }
        }
      }
    }
    found.sort(Comparator.comparing(PublicType::name));
    return found;
  }

  private void add(TreePath path, String prefix) {
    ClassTree type = (ClassTree) path.getLeaf();
    String name = prefix + type.getSimpleName();

    boolean isInterface = type.getKind() == Tree.Kind.INTERFACE;
    List<String> members = new ArrayList<>();
    for (Tree member : type.getMembers()) {
      TreePath inner = new TreePath(path, member);
      if (member instanceof ClassTree nested && isVisible(nested.getModifiers(), isInterface)) {
        add(inner, name + ".");
      } else if (member instanceof MethodTree method
          && isVisible(method.getModifiers(), isInterface)) {
        String text = declaration(method, "{;");
        // The compact constructor of a record repeats its header.
        if (text.contains("(")) {
          members.add(text);
        }
      } else if (member instanceof VariableTree field
          && isVisible(field.getModifiers(), isInterface)) {
        members.add(declaration(field, type.getKind() == Tree.Kind.ENUM ? ",;}" : ";"));
      }
    }
    if (type.getKind() != Tree.Kind.ENUM) {
      Collections.sort(members);
    }
    List<String> internalImports =
        unit.getImports().stream()
            .map(line -> line.getQualifiedIdentifier().toString())
            .filter(imported -> imported.contains(".internal."))
            .map(imported -> imported.substring(imported.lastIndexOf('.') + 1))
            .toList();
    boolean hasJavadoc = trees.getDocComment(path) != null;
    String header = declaration(type, "{");
    found.add(new PublicType(name, hasJavadoc, header, members, internalImports));
  }

  private static boolean isVisible(ModifiersTree modifiers, boolean isInInterface) {
    return isInInterface
        ? !modifiers.getFlags().contains(Modifier.PRIVATE)
        : !Collections.disjoint(modifiers.getFlags(), VISIBLE);
  }

  /** The text of a tree on one line, up to any of these characters outside parentheses. */
  private String declaration(Tree tree, String stops) {
    int start = (int) trees.getSourcePositions().getStartPosition(unit, tree);
    StringBuilder text = new StringBuilder();
    for (int at = start, depth = 0; depth > 0 || stops.indexOf(source.charAt(at)) < 0; at++) {
      at = source.startsWith("//", at) ? source.indexOf('\n', at) : at;
      char c = source.charAt(at);
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      text.append(c);
    }
    return text.toString()
        .replaceAll("@Override|@SuppressWarnings\\([^)]*\\)", "")
        .replaceAll("\\s+", " ")
        .replace("( ", "(")
        .strip();
  }
}
