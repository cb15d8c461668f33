package dev.savegraph.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.SystemStreamLog;
import org.apache.maven.project.DependencyResolutionResult;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.graph.Dependency;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonatype.plexus.build.incremental.BuildContext;
import org.sonatype.plexus.build.incremental.DefaultBuildContext;

@SuppressWarnings("UnnecessaryAssignment") // The tests stand in for Maven.
class CompileMojoTest {
  @TempDir Path root;
  private final Ide ide = new Ide();

  @Test
  void generatedJavaJoinsTheSources() throws Exception {
    CompileMojo mojo = mojo("class A {}");
    mojo.execute();
    assertThat(root.resolve("out/game/A.java")).exists();
    assertThat(mojo.project.getCompileSourceRoots())
        .containsExactly(root.resolve("out").toString());
  }

  @Test
  void anErrorIsLoggedWithItsPlaceFirst() throws Exception {
    List<String> errors = new ArrayList<>();
    CompileMojo mojo = mojo("class A { b: B; }");
    mojo.setLog(
        new SystemStreamLog() {
          @Override
          public void error(CharSequence line) {
            errors.add(line.toString());
          }
        });
    assertThatThrownBy(mojo::execute)
        .isInstanceOf(MojoFailureException.class)
        .hasMessageEndingWith("has 1 error");
    assertThat(errors.get(0)).startsWith(root.resolve("game.save") + ":[2,14] error[unknown-type]");
  }

  @Test
  void anAddOnFindsItsBaseAmongTheDependencies(@TempDir Path base) throws Exception {
    Files.writeString(
        base.resolve("town.save"), "schema Town version 1; package town; class Person {}");
    CompileMojo mojo = mojo("");
    Files.writeString(
        root.resolve("game.save"),
        "schema Magic version 1 extends Town; package magic; extend Person { mana: int32; }");
    var dependency =
        new Dependency(new DefaultArtifact("example:town:1").setFile(base.toFile()), "provided");
    Class<?>[] types = {DependencyResolutionResult.class};
    mojo.resolver =
        request ->
            (DependencyResolutionResult)
                Proxy.newProxyInstance(
                    getClass().getClassLoader(),
                    types,
                    (proxy, method, args) -> List.of(dependency));

    mojo.execute();

    assertThat(root.resolve("out/magic/MagicPerson.java")).exists();
  }

  @Test
  void eachSubfolderWithASchemaLineIsASchema() throws Exception {
    CompileMojo mojo = mojo("");
    Files.delete(root.resolve("game.save"));
    write("town/a.save", "schema Town version 1; package town; class Person {}");
    write("magic/a.save", "schema Magic version 1 extends Town; package magic;");
    write("magic/more/b.save", "package magic; extend Person { mana: int32; }");
    mojo.execute();
    assertThat(
            List.of(
                "out/town/Person.java",
                "out/magic/MagicPerson.java",
                "town/savegraph.lock",
                "magic/savegraph.lock"))
        .allSatisfy(file -> assertThat(root.resolve(file)).exists());
  }

  @Test
  void oneSchemaMayBeSpreadOverSubfolders() throws Exception {
    CompileMojo mojo = mojo("");
    Files.delete(root.resolve("game.save"));
    write("core/a.save", "schema Town version 1; package town; class Person { pet: Dog; }");
    write("pets/b.save", "package town; class Dog {}");
    mojo.execute();
    assertThat(root.resolve("out/town/Dog.java")).exists();
  }

  private void write(String file, String text) throws Exception {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text);
  }

  @Test
  void lockedNeedsALock() throws Exception {
    CompileMojo mojo = mojo("class A {}");
    mojo.locked = true;
    assertThatThrownBy(mojo::execute).isInstanceOf(MojoFailureException.class);
    assertThat(root.resolve("savegraph.lock")).doesNotExist();
  }

  @Test
  void anIdeMarksAnErrorUntilItIsMended() throws Exception {
    assertThatThrownBy(inIde("class A { b: B; }")::execute).hasMessageEndingWith("has 1 error");
    assertThat(ide.marks).containsOnlyKeys(root.resolve("game.save").toFile());
    assertThat(ide.marks.values()).singleElement().asString().startsWith("2,14 ").contains("B");
    inIde("class A {}").execute();
    assertThat(ide.marks).isEmpty();
  }

  @Test
  void anIdeRefreshesOnlyAfterAChange() throws Exception {
    inIde("class A {}").execute();
    assertThat(ide.refreshed)
        .containsExactlyInAnyOrder(root.toFile(), root.resolve("out").toFile());
    ide.refreshed.clear();
    inIde("class A {}").execute();
    assertThat(ide.refreshed).isEmpty();
  }

  @Test
  void anEditElsewhereKeepsTheSourceRootAndCompilesNothing() throws Exception {
    ide.hasDelta = false;
    CompileMojo mojo = inIde("class A {}");
    mojo.execute();
    assertThat(root.resolve("out")).doesNotExist();
    assertThat(mojo.project.getCompileSourceRoots()).hasSize(1);
  }

  private CompileMojo inIde(String declarations) throws Exception {
    CompileMojo mojo = mojo(declarations);
    mojo.context = ide.context();
    return mojo;
  }

  /** Keeps what m2e would show. */
  private static final class Ide {
    final Map<Object, String> marks = new HashMap<>();
    final List<Object> refreshed = new ArrayList<>();
    boolean hasDelta = true;

    BuildContext context() {
      InvocationHandler handler =
          (proxy, method, args) ->
              switch (method.getName()) {
                case "hasDelta" -> hasDelta;
                case "refresh" -> refreshed.add(args[0]);
                case "addMessage" -> marks.put(args[0], args[1] + "," + args[2] + " " + args[3]);
                case "removeMessages" -> marks.remove(args[0]);
                default -> throw new UnsupportedOperationException(method.getName());
              };
      Class<?>[] types = {BuildContext.class};
      return (BuildContext) Proxy.newProxyInstance(getClass().getClassLoader(), types, handler);
    }
  }

  private CompileMojo mojo(String declarations) throws Exception {
    String text = "schema Game version 1; package game;\n" + declarations;
    Files.writeString(root.resolve("game.save"), text);
    CompileMojo mojo = new CompileMojo();
    mojo.project = new MavenProject();
    mojo.context = new DefaultBuildContext();
    mojo.sourceDirectory = root.toFile();
    mojo.outputDirectory = root.resolve("out").toFile();
    return mojo;
  }
}
