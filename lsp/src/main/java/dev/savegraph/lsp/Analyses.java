package dev.savegraph.lsp;

import dev.savegraph.compiler.Backends;
import dev.savegraph.compiler.input.BasePath;
import dev.savegraph.schema.SchemaAnalysis;
import dev.savegraph.schema.SchemaReader;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.lock.LockCache;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.symbol.Symbol;
import dev.savegraph.schema.symbol.SymbolReference;
import dev.savegraph.schema.syntax.Lexemes;
import dev.savegraph.schema.syntax.SyntaxTree;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Analyzes schemas on demand, and keeps each result until a file that it rests on changes. */
final class Analyses {
  private final Documents documents;
  private final SchemaFinder finder;
  private final Map<String, AnalyzedSchema> byFileName = new HashMap<>();
  private final LockCache locks = new LockCache();
  private ServerSettings settings = ServerSettings.DEFAULT;
  private @Nullable Map<Path, String> workspaceSchemas;

  Analyses(Documents documents, SchemaFinder finder) {
    this.documents = documents;
    this.finder = finder;
  }

  void configure(ServerSettings settings) {
    this.settings = settings;
  }

  /** For when files may have come, gone or changed on disk. */
  void forgetAll() {
    byFileName.clear();
    workspaceSchemas = null;
  }

  void forget(Source before, Source after) {
    if (Objects.equals(Lexemes.schemaName(before), Lexemes.schemaName(after))) {
      byFileName.values().removeIf(schema -> schema.restsOn(after.name()));
    } else {
      forgetAll();
    }
  }

  /** The schema that has the open document or the file of this name. */
  AnalyzedSchema of(String name) {
    AnalyzedSchema schema = byFileName.get(name);
    if (schema == null) {
      schema = analyze(name);
      for (SyntaxTree.File file : schema.analysis().files()) {
        byFileName.putIfAbsent(file.source().name(), schema);
      }
      byFileName.put(name, schema);
    }
    return schema;
  }

  /** The places that use a symbol, in its own schema and in the add-ons of that. */
  List<Span> usesOf(Symbol symbol) {
    String home = symbol.span().source().name();
    return dependents(home).stream()
        .flatMap(schema -> schema.index().references().stream())
        .filter(use -> use.target() != null && isSamePlace(use.target().span(), symbol.span()))
        .map(SymbolReference::span)
        .sorted(Span.IN_TEXT_ORDER)
        .toList();
  }

  /** The schemas of the workspace and of the open documents that rest on a file. */
  List<AnalyzedSchema> dependents(String name) {
    return Stream.of(
            Stream.of(name).filter(it -> new File(it).isFile()),
            documents.open().stream().map(document -> document.source().name()),
            workspaceSchemas().keySet().stream().map(Path::toString))
        .flatMap(names -> names)
        .map(this::of)
        .distinct()
        .filter(schema -> schema.restsOn(name))
        .toList();
  }

  private static boolean isSamePlace(Span a, Span b) {
    return a.start() == b.start() && a.source().name().equals(b.source().name());
  }

  private AnalyzedSchema analyze(String name) {
    Documents.Document document = documents.find(name);
    if (document != null && document.path() == null) {
      SchemaAnalysis alone =
          SchemaReader.analyze(
              List.of(document.source()), Backends.ALL, base -> findBase(base, name));
      return new AnalyzedSchema(alone, List.of(), null, locks);
    }
    List<Source> sources = new ArrayList<>();
    List<Diagnostic> unread = new ArrayList<>();
    for (Path file : finder.filesWith(Path.of(name))) {
      try {
        sources.add(documents.read(file));
      } catch (SchemaException e) {
        unread.addAll(e.diagnostics());
      }
    }
    SchemaAnalysis analysis =
        SchemaReader.analyze(sources, Backends.ALL, base -> findBase(base, name));
    return new AnalyzedSchema(analysis, unread, settings.targets(), locks);
  }

  /** Looks in the bases of the settings, and then takes the nearest schema in the workspace. */
  List<Source> findBase(String base, String addOnFile) throws SchemaException {
    List<Source> sources = new ArrayList<>();
    for (Source source : new BasePath(settings.bases()).find(base)) {
      Documents.Document open = documents.find(source.name());
      sources.add(open == null ? source : open.source());
    }
    if (sources.isEmpty()) {
      Optional<Path> nearest =
          workspaceSchemas().entrySet().stream()
              .filter(schema -> schema.getValue().equals(base))
              .map(Map.Entry::getKey)
              .max(Comparator.comparingInt(file -> sharedFolders(file.toString(), addOnFile)));
      for (Path file : nearest.map(finder::filesWith).orElse(List.of())) {
        sources.add(documents.read(file));
      }
    }
    return sources;
  }

  private static int sharedFolders(String a, String b) {
    return a.lastIndexOf(File.separatorChar, Arrays.mismatch(a.toCharArray(), b.toCharArray()) - 1);
  }

  private Map<Path, String> workspaceSchemas() {
    if (workspaceSchemas == null) {
      workspaceSchemas = finder.schemasIn(settings.folders());
    }
    return workspaceSchemas;
  }
}
