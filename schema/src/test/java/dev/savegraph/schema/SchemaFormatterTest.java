package dev.savegraph.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.format.SchemaFormatter;
import org.junit.jupiter.api.Test;

class SchemaFormatterTest {
  @Test
  void spacesSignsAndGivesEachStatementALine() throws SchemaException {
    assertFormats(
        """
        schema  Town version 1 ;package a . b;extern Bag < K,V >=map<K,V>?;
        @ was ( "A","B" )abstract class C:D,E{key id:int32;f:float32=- inf;s:S={x:[ 1,2 ]};}
        enum E{A,B;removed C->A;};class Empty
        {
        }
        """,
        """
        schema Town version 1;
        package a.b;
        extern Bag<K, V> = map<K, V>?;
        @was("A", "B") abstract class C : D, E { key id: int32; f: float32 = -inf; s: S = {x: [1, 2]}; }
        enum E { A, B; removed C -> A; };
        class Empty {}
        """);
  }

  @Test
  void aBodyOnSeveralLinesHasALineForEachMember() throws SchemaException {
    assertFormats(
        """


        @java("a.A")

        class A : B,
        C {

        \ta:
            int32; b: list<S> = [{
        x: 1,
        }, {x: 2}];



              @was("d")
          c: bool;

        }
        enum E { A, B
          removed C -> A removed D -> A }""",
        """
        @java("a.A")
        class A : B,
            C {
          a: int32;
          b: list<S> = [{
            x: 1,
          }, {x: 2}];

          @was("d")
          c: bool;
        }
        enum E {
          A,
          B
          removed C -> A
          removed D -> A
        }
        """);
  }

  @Test
  void commentsStayWithWhatTheyDescribe() throws SchemaException {
    assertFormats(
        """
           // Head.

        class A {/// Of a.
        a: int32;   /// Also of a.\s\s
        longer: string = "🙂";// Remark.
            /* Lead. */ b: // Why.
        bool;
        // Last.
        }
        /* Two
             lines. */""",
        """
        // Head.

        class A {               /// Of a.
          a: int32;             /// Also of a.
          longer: string = "🙂"; // Remark.
          /* Lead. */ b:        // Why.
              bool;
          // Last.
        }
        /* Two
             lines. */
        """);
  }

  @Test
  void keepsTheBomAndTheLineEnds() throws SchemaException {
    assertFormats("\uFEFF/* a\r\nb */\r\nenum A{X}", "\uFEFF/* a\r\nb */\r\nenum A { X }\r\n");
    assertFormats("enum A{X}\renum B{X}", "enum A { X }\renum B { X }\r");
    assertFormats(" \n", "");
  }

  @Test
  void refusesASyntaxError() {
    assertThatThrownBy(() -> SchemaFormatter.format("a.save", "class A { x int32; }"))
        .isInstanceOf(SchemaException.class)
        .hasMessageContaining("a.save:1:11: error[syntax]");
  }

  private static void assertFormats(String text, String expected) throws SchemaException {
    assertThat(SchemaFormatter.format("a.save", text)).isEqualTo(expected);
    assertThat(SchemaFormatter.format("a.save", expected)).isEqualTo(expected);
  }
}
