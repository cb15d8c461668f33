package dev.savegraph.integration.evolution;

import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.error.Loss;
import dev.savegraph.integration.evolution.World.Instance;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.convert.Converter;
import dev.savegraph.internal.file.DescriptorCache;
import dev.savegraph.internal.file.Descriptors;
import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.file.SaveWriter;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.validate.Validator;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.lock.Lock;
import dev.savegraph.schema.source.Source;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** One build of a game: its schema as compiled after all earlier ones. It needs no Java classes. */
record Release(Lock lock) {
  static Release first(String text) throws SchemaException {
    return compile(text, null);
  }

  Release next(String text) throws SchemaException {
    return compile(text, lock.text());
  }

  static Release compile(String text, String lock) throws SchemaException {
    return new Release(
        Lock.update(
            SchemaCompiler.analyze(List.of(new Source("game.save", text))).checked(),
            lock == null ? null : new Source(Lock.FILE_NAME, lock)));
  }

  Schema schema() {
    return lock.schema().schema();
  }

  byte[] save(Map<String, Instance> objects) {
    return save(objects, root -> true);
  }

  byte[] save(Map<String, Instance> objects, Predicate<String> isRoot) {
    Layouts layouts = new Layouts(schema());
    ColumnGraph graph = new PlainWriter(layouts, objects).write(isRoot);
    Validator.validate(graph);
    String descriptors = new DescriptorCache(layouts).describe(graph);
    return SaveWriter.write(
        graph, descriptors, FileSummary.EMPTY, List.of(), false, budget().room());
  }

  Map<String, Instance> load(byte[] save) {
    return PlainReader.read(convert(save, false, new ArrayList<>(), budget()));
  }

  Map<String, Instance> loadDroppingUnknown(byte[] save, List<Loss> losses) {
    return PlainReader.read(convert(save, true, losses, budget()));
  }

  /** Also asserts that the result is valid, which a load takes on trust. */
  ColumnGraph convert(byte[] save, boolean dropUnknown, List<Loss> losses, Budget budget) {
    ColumnGraph graph =
        Converter.convert(stored(save), new Layouts(schema()), dropUnknown, losses, budget);
    Validator.validate(graph);
    return graph;
  }

  static ColumnGraph stored(byte[] save) {
    SaveFile file = new SaveFile(save);
    return file.graph(Descriptors.of(file), budget());
  }

  static Budget budget() {
    return new Budget(Budget.DEFAULT_LIMIT);
  }
}
