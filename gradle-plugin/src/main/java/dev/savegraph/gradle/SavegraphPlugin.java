package dev.savegraph.gradle;

import java.util.Locale;
import java.util.ResourceBundle;
import org.gradle.api.Action;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.file.Directory;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.TaskProvider;

/** Compiles the schemas in the folder {@code save} of each source set, and adds the runtime. */
public final class SavegraphPlugin implements Plugin<Project> {
  private static final String GROUP = "savegraph";

  @Override
  public void apply(Project project) {
    project.getPluginManager().apply(JavaPlugin.class);
    SavegraphExtension options =
        project.getExtensions().create("savegraph", SavegraphExtension.class);
    options.getSourceDirectory().convention(usualFolder(project, SourceSet.MAIN_SOURCE_SET_NAME));
    options
        .getLocked()
        .convention(
            project
                .getProviders()
                .gradleProperty("savegraph.locked")
                .map(value -> !value.equalsIgnoreCase("false"))
                .orElse(false));
    addRuntime(project);
    addCompiler(project);
    project
        .getExtensions()
        .getByType(SourceSetContainer.class)
        .all(sourceSet -> addTasks(project, sourceSet, options));
  }

  private static String coordinates(String library) {
    return ResourceBundle.getBundle("dev.savegraph.gradle.dependencies", Locale.ROOT)
        .getString(library);
  }

  private static void addCompiler(Project project) {
    Configuration compiler = project.getConfigurations().create("savegraphCompiler");
    compiler.setDescription("The schema compiler, which runs in a class loader of its own.");
    compiler.setCanBeConsumed(false);
    project.getDependencies().add(compiler.getName(), coordinates("compiler"));
    project
        .getTasks()
        .withType(CompilerTask.class)
        .configureEach(task -> task.getCompilerClasspath().from(compiler));
  }

  private static void addRuntime(Project project) {
    String runtime = coordinates("runtime");
    project.getDependencies().add(JavaPlugin.IMPLEMENTATION_CONFIGURATION_NAME, runtime);
    // Generated classes extend one of the runtime's, so the users of a library need it to compile.
    project
        .getPluginManager()
        .withPlugin(
            "java-library",
            library -> project.getDependencies().add(JavaPlugin.API_CONFIGURATION_NAME, runtime));
  }

  private static void addTasks(Project project, SourceSet sourceSet, SavegraphExtension options) {
    TaskContainer tasks = project.getTasks();
    DirectoryProperty build = project.getLayout().getBuildDirectory();
    boolean isMain = SourceSet.isMain(sourceSet);
    Provider<Directory> folder =
        isMain
            ? options.getSourceDirectory()
            : project
                .getObjects()
                .directoryProperty()
                .value(usualFolder(project, sourceSet.getName()));
    Action<SchemaTask> common =
        task -> {
          task.setGroup(GROUP);
          task.getSourceDirectory().set(folder);
          task.getBases().from(project.provider(sourceSet::getCompileClasspath));
        };

    TaskProvider<LockSchema> check =
        tasks.register(sourceSet.getTaskName("check", "SchemaLock"), LockSchema.class, common);
    check.configure(
        task -> {
          task.setDescription("Fails if a schema has errors, or its lock is missing or stale.");
          task.getLocked().set(true);
        });

    TaskProvider<LockSchema> lock =
        tasks.register(sourceSet.getTaskName("lock", "Schema"), LockSchema.class, common);
    lock.configure(
        task -> {
          task.setDescription("Brings the lock of each schema up to date.");
          task.getLocked().set(options.getLocked());
          // Afterwards the check could only pass.
          task.mustRunAfter(check);
        });

    TaskProvider<CompileSchema> compile =
        tasks.register(sourceSet.getTaskName("compile", "Schema"), CompileSchema.class, common);
    Provider<Directory> generated = build.dir("generated/sources/savegraph/" + sourceSet.getName());
    compile.configure(
        task -> {
          task.setDescription("Generates Java from the schemas.");
          task.getLocks().from(lock);
          task.getOutputDirectory().value(generated).disallowChanges();
          if (isMain) {
            task.getFbsDirectory().set(options.getFbsDirectory());
          }
        });
    sourceSet.getJava().srcDir(compile.flatMap(CompileSchema::getOutputDirectory));

    tasks.register(
        sourceSet.getTaskName("derive", "Schema"),
        DeriveSchema.class,
        task -> {
          task.setGroup(GROUP);
          task.setDescription("Writes or extends a schema from compiled classes.");
          task.getSourceDirectory().set(folder);
          task.getClasspath()
              .from(sourceSet.getRuntimeClasspath(), sourceSet.getCompileClasspath());
        });
  }

  private static Directory usualFolder(Project project, String sourceSet) {
    return project.getLayout().getProjectDirectory().dir("src/" + sourceSet + "/save");
  }
}
