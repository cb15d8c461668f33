package dev.savegraph.lsp;

import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.format.SchemaFormatter;
import dev.savegraph.schema.source.Source;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PrepareRenameDefaultBehavior;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Either3;
import org.eclipse.lsp4j.services.TextDocumentService;

/** Passes each of the editor's messages about a document to the class that does the work. */
final class DocumentRequests implements TextDocumentService {
  private final RequestQueue queue;
  private final Documents documents;
  private final Analyses analyses;
  private final Navigation navigation;
  private final Renaming renaming;

  DocumentRequests(RequestQueue queue, Documents documents, Analyses analyses) {
    this.queue = queue;
    this.documents = documents;
    this.analyses = analyses;
    navigation = new Navigation(documents, analyses);
    renaming = new Renaming(documents, analyses);
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams params) {
    queue.change(
        () -> {
          documents.put(params.getTextDocument().getUri(), params.getTextDocument().getText());
          analyses.forgetAll();
        });
  }

  @Override
  public void didChange(DidChangeTextDocumentParams params) {
    queue.change(
        () -> {
          for (TextDocumentContentChangeEvent change : params.getContentChanges()) {
            Documents.Document before = open(params.getTextDocument());
            analyses.forget(
                before.source(), documents.put(before.uri(), change.getText()).source());
          }
        });
  }

  @Override
  public void didSave(DidSaveTextDocumentParams params) {
    queue.change(analyses::forgetAll);
  }

  @Override
  public void didClose(DidCloseTextDocumentParams params) {
    queue.change(
        () -> {
          documents.close(params.getTextDocument().getUri());
          analyses.forgetAll();
        });
  }

  @Override
  public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(
      CompletionParams params) {
    return queue.answer(() -> Either.forLeft(Completions.at(cursor(params))));
  }

  @Override
  public CompletableFuture<Hover> hover(HoverParams params) {
    return queue.answer(() -> navigation.hover(cursor(params)));
  }

  @Override
  public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>>
      definition(DefinitionParams params) {
    return queue.answer(() -> Either.forLeft(navigation.definition(cursor(params))));
  }

  @Override
  public CompletableFuture<List<? extends Location>> references(ReferenceParams params) {
    return queue.answer(
        () -> navigation.references(cursor(params), params.getContext().isIncludeDeclaration()));
  }

  @Override
  @SuppressWarnings("deprecation") // The signature names the flat form, which is not used.
  public CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> documentSymbol(
      DocumentSymbolParams params) {
    return queue.answer(
        () ->
            navigation.outline(open(params.getTextDocument()).source()).stream()
                .map(Either::<SymbolInformation, DocumentSymbol>forRight)
                .toList());
  }

  @Override
  public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
    return queue.answer(
        () -> {
          Cursor start = cursor(params.getTextDocument(), params.getRange().getStart());
          int end = documents.index(start.source(), params.getRange().getEnd());
          return new QuickFixes(start.schema(), documents)
              .between(start.source(), start.index(), end).stream()
                  .map(Either::<Command, CodeAction>forRight)
                  .toList();
        });
  }

  @Override
  public CompletableFuture<List<? extends TextEdit>> formatting(DocumentFormattingParams params) {
    return queue.answer(() -> format(open(params.getTextDocument())));
  }

  @Override
  public CompletableFuture<Either3<Range, PrepareRenameResult, PrepareRenameDefaultBehavior>>
      prepareRename(PrepareRenameParams params) {
    return queue.answer(() -> Either3.forFirst(renaming.prepare(cursor(params))));
  }

  @Override
  public CompletableFuture<WorkspaceEdit> rename(RenameParams params) {
    return queue.answer(
        () -> {
          // The edits go into closed files too, and not every editor reports changes to those.
          analyses.forgetAll();
          return renaming.rename(cursor(params), params.getNewName());
        });
  }

  private List<TextEdit> format(Documents.Document document) {
    Source source = document.source();
    try {
      String formatted = SchemaFormatter.format(source.name(), document.content());
      // The range starts after a BOM.
      return formatted.equals(document.content())
          ? List.of()
          : List.of(
              new TextEdit(
                  documents.range(source.span(0, source.text().length())),
                  formatted.replaceFirst("^\uFEFF", "")));
    } catch (SchemaException e) {
      // The syntax errors are on show, and a failure here would interrupt each save.
      return List.of();
    }
  }

  private Cursor cursor(TextDocumentPositionParams params) {
    return cursor(params.getTextDocument(), params.getPosition());
  }

  private Cursor cursor(TextDocumentIdentifier id, Position position) {
    Source source = open(id).source();
    return new Cursor(analyses.of(source.name()), source, documents.index(source, position));
  }

  private Documents.Document open(TextDocumentIdentifier id) {
    Documents.Document document = documents.find(Documents.nameOf(id.getUri()));
    if (document == null) {
      throw RequestQueue.refusal(id.getUri() + " is not open");
    }
    return document;
  }
}
