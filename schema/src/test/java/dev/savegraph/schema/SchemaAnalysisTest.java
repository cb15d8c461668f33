package dev.savegraph.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.symbol.Symbol;
import dev.savegraph.schema.symbol.SymbolIndex;
import dev.savegraph.schema.syntax.SyntaxTree;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** What an editor gets from a schema that is being typed. */
class SchemaAnalysisTest {
  private static final Source TOWN =
      new Source(
          "a.save",
          """
      schema Town version 1; // 😀 first
      /// Lives here.
      @was("Human") class Person : Agent {
        job: Job = SMITH;
        broken int32;
        /* 😀 */ home: map<Job, list<Hous>>;
        at: list<Place> = [{job: IDLE, z: 1}];
      }
      """);
  private static final Source PARTS =
      new Source(
          "b.save",
          """
      class Agent {}
      enum Job { IDLE, SMITH; removed COOK -> IDLE; }
      struct Place { job: Job; }
      extern Box<Job> = list<Job>;
      """);

  private final SchemaAnalysis analysis = Schemas.analyze(PARTS, TOWN);
  private final SymbolIndex index = analysis.indexSymbols();

  @Test
  void errorsLeaveNoModelButAllFilesAndComments() {
    assertThat(analysis.schema()).isNull();
    assertThat(analysis.diagnostics())
        .extracting(Diagnostic::severity, Diagnostic::code, it -> it.span().text())
        .containsExactly(
            tuple(Diagnostic.Severity.ERROR, "syntax", "broken int32"),
            tuple(Diagnostic.Severity.ERROR, "unknown-type", "Hous"),
            tuple(Diagnostic.Severity.ERROR, "unknown-member", "z"));
    assertThat(analysis.files()).extracting(SyntaxTree.File::source).containsExactly(TOWN, PARTS);
    assertThat(analysis.files().get(0).comments())
        .extracting(it -> it.style() + " " + it.span().text())
        .containsExactly("LINE // 😀 first", "DOC /// Lives here.", "BLOCK /* 😀 */");
  }

  @Test
  void symbolsHaveTheirNameTheirDocAndTheirWholeText() {
    assertThat(index.symbols())
        .extracting(Symbol::name)
        .containsExactly("Town", "Person", "Agent", "Job", "Place", "Box");
    Symbol person = index.symbols().get(1);
    assertThat(person.doc()).isEqualTo("Lives here.");
    assertThat(person.extent().text()).startsWith("@was(").endsWith("}];\n}");
    assertThat(person.members())
        .extracting(it -> it.extent().text())
        .containsExactly(
            "job: Job = SMITH;",
            "home: map<Job, list<Hous>>;",
            "at: list<Place> = [{job: IDLE, z: 1}];");
  }

  @Test
  void referencesLeadAcrossFilesAndIntoDefaults() {
    assertThat(index.references())
        .extracting(
            use -> use.span().text() + " " + (use.target() == null ? "?" : use.target().kind()))
        .containsExactly(
            "Agent CLASS",
            "Job ENUM",
            "SMITH CONSTANT",
            "Job ENUM",
            "Hous ?",
            "Place STRUCT",
            "job FIELD",
            "IDLE CONSTANT",
            "z ?",
            "IDLE CONSTANT",
            "Job ENUM",
            "Job PARAMETER");
  }

  @Test
  void aCursorFindsASymbolAtItsUseAndAtItsDeclaration() {
    Symbol job = index.symbolAt(TOWN, TOWN.text().indexOf("Job, list") + 3);
    assertThat(job.span()).hasToString("b.save:2:6");
    assertThat(index.symbolAt(PARTS, job.span().start())).isEqualTo(job);
    assertThat(index.references())
        .filteredOn(use -> job.equals(use.target()))
        .map(use -> use.span().toString())
        .containsExactly("a.save:4:8", "a.save:6:21", "b.save:3:21");
    assertThat(index.symbolAt(TOWN, 0)).isNull();
  }

  @Test
  void anUnfinishedFileKeepsWhatCameBefore() {
    for (String end : List.of("", "b: ", "/* never closed")) {
      SchemaAnalysis cut =
          Schemas.analyze(new Source("a.save", "schema A version 1; class B { a: B?; " + end));
      assertThat(cut.schema()).isNull();
      assertThat(cut.indexSymbols().references())
          .singleElement()
          .extracting(use -> use.target().members().get(0).name())
          .isEqualTo("a");
    }
  }

  @Test
  void tooManyErrorsInOneFileDoNotHideTheOthers() {
    SchemaAnalysis flooded =
        Schemas.analyze(
            new Source("a.save", "class A {} class B {" + "1;".repeat(1_000) + "}"), PARTS);
    assertThat(flooded.diagnostics())
        .last()
        .extracting(Diagnostic::code)
        .isEqualTo("too-many-errors");
    assertThat(flooded.indexSymbols().symbols())
        .extracting(Symbol::name)
        .contains("A", "Agent", "Box");
  }

  @Test
  void withoutATargetThereIsNothingOfJava() {
    Source source =
        new Source(
            "a.save",
            "schema A version 1; extern Mesh = string; @java(\"B\") class B { r: Random; }");
    assertThat(SchemaReader.analyze(List.of(source), List.of()).diagnostics())
        .extracting(Diagnostic::code, Diagnostic::hint)
        .containsExactly(
            tuple("unknown-annotation", "choose from `@was`"), tuple("unknown-type", null));
  }

  @Property(tries = 500, seed = "1")
  void anyDeletionLeavesAConsistentAnalysis(@ForAll Random random) throws Exception {
    StringBuilder text = new StringBuilder(Schemas.valid("everything.save").text());
    int from = random.nextInt(text.length());
    text.delete(from, from + random.nextInt(random.nextBoolean() ? 5 : 500));
    SchemaAnalysis edited = Schemas.analyze(new Source("a.save", text.toString()));
    assertThat(edited.schema() == null)
        .isEqualTo(edited.diagnostics().stream().anyMatch(Diagnostic::isError));
    SymbolIndex symbols = edited.indexSymbols();
    for (Symbol type : symbols.symbols()) {
      assertThat(type.span().start()).isBetween(type.extent().start(), type.extent().end());
      assertThat(type.members()).allMatch(it -> it.extent().end() <= type.extent().end());
    }
    assertThat(symbols.references())
        .allMatch(
            use ->
                use.target() == null
                    ? edited.schema() == null
                    : use.target().name().equals(use.span().text()));
  }
}
