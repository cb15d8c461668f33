package dev.savegraph.compiler.fbs;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * The names of one scope of a {@code .fbs} file, chosen so that flatc's output compiles.
 *
 * <p>A name that a language or flatc's own code has taken gets a {@code _}. flatc also changes the
 * case of names and derives more from them, without looking for clashes ({@code a_1} and {@code
 * a1}). So a name that could meet an earlier one gets its number appended. Names are taken in the
 * order of their numbers, which the lock keeps, so a new name does not move an old one.
 */
final class FbsNames {
  static final String FILLER = "unused_";

  /** Leaves room for flatc's additions within the 255 bytes of a file name. */
  private static final int MAX_LENGTH = 100;

  private static final Pattern WORD_START =
      Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");
  private static final Pattern MARKS = Pattern.compile("[_:$]+");
  private static final Pattern OUTER_UNDERSCORES = Pattern.compile("^_|_$");
  private static final Pattern OWN_TYPE =
      Pattern.compile(
          "types[0-9]+|(com|lpt)[0-9]|(get|finish|verify).*save(buffer)?|savebufferhas.*");
  private static final Pattern OWN_FIELD = Pattern.compile("unused[0-9]+|getrootas.*");

  /** The keywords of C++, C#, Go, Java, Python, Rust and TypeScript, and common C macros. */
  private static final Set<String> KEYWORDS =
      words(
          """
          abstract alignas alignof and andeq arguments as asm assert async auto await base become
          bitand bitor bool boolean box break byte case catch chan char char8t char16t char32t
          checked class coawait compl concept const constcast consteval constexpr constinit continue
          coreturn coyield crate debugger decimal decltype def default defer del delegate delete do
          double dyn dynamiccast elif else enum errno eval event except explicit export extends
          extern fallthrough false final finally fixed float fn for foreach friend from func function
          gen global go goto if impl implements implicit import in inline instanceof int interface
          internal is lambda let linux lock long loop macro map match mod module move mut mutable
          namespace native new noexcept none nonlocal not noteq null nullptr object offsetof operator
          or oreq out override package params pass priv private protected pub public raise range
          readonly ref register reinterpretcast requires return sbyte sealed select self short signed
          sizeof stackalloc static staticassert staticcast stderr stdin stdout strictfp string struct
          super switch synchronized template this threadlocal throw throws trait transient true try
          type typedef typeid typename typeof uint ulong unchecked union unix unsafe unsigned unsized
          use ushort using var virtual void volatile wchart where while with xor xoreq yield
          """);

  /** The members and variables that flatc's tables have anyway. */
  private static final Set<String> MEMBERS =
      words(
          """
          assign bb bbpos builder bytebuffer clone constructor create equals fbb finalize finish
          flatbuffers follow getclass getfield gethashcode getpointer getstruct gettype hashcode
          init initfromtable notify notifyall o offset pack reset tab table tostring unpack
          unpackto validateversion verifier verify wait
          """);

  /** The tables of every save, and the types that flatc's output uses without qualifying them. */
  private static final Set<String> TYPES =
      words(
          """
          save summary packed graph exactstrings outside roots boxes
          any array aux basevector bigint booleanvector builder bytebuffer byteorder bytevector con
          constants default deprecated domain doublevector end eof err error exception file
          flatbufferbuilder flatbufferconstants flatbuffers float32array float64array floatvector
          follow infinity int16array int32array int8array intvector longvector math nan nul number
          offset ok option ordering override prn result shortvector some span start stringoffset
          stringvector suppresswarnings system table uint16array uint32array uint8array unionvector
          vec vector vectoroffset verifier
          a finish saveidentifier verifiable verify
          """);

  private static final Set<String> CONSTANTS =
      words("min max name names enummin enummax enumvalues variantname mro value box");

  private final UnaryOperator<String> style;
  private final Predicate<String> isReserved;

  /** The names that flatc derives from a name, which stands at the {@code %}. */
  private final List<String> derived;

  private final Set<String> taken = new HashSet<>();

  private FbsNames(UnaryOperator<String> style, Predicate<String> isReserved, String derived) {
    this.style = style;
    this.isReserved = isReserved.or(KEYWORDS::contains);
    this.derived = List.of(derived.split(" ", -1));
  }

  static FbsNames forTypes() {
    FbsNames names =
        new FbsNames(
            name -> name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1),
            OWN_TYPE.asMatchPredicate().or(TYPES::contains),
            "% %builder %args %offset %verify %start %end create% create%direct enumname% enumnames% enumvalues%");
    for (String own : List.of("save", "summary", "packed", "graph", "roots", "outside", "boxes")) {
      names.taken.addAll(names.claims(own));
    }
    return names;
  }

  static FbsNames forFields() {
    FbsNames names =
        new FbsNames(
            FbsNames::snakeCase,
            OWN_FIELD.asMatchPredicate().or(MEMBERS::contains),
            "% %length %vector %bytevector %array %bytes %asnumpy %isnone %asbytebuffer %inbytebuffer"
                + " add% mutate% get%array get%bytes start%vector create%vector");
    // The C++ output uses the escaped forms of these itself.
    names.taken.addAll(List.of("builder_", "fbb_"));
    return names;
  }

  static FbsNames forConstants(String enumName) {
    // C# allows no member that is named as its type.
    return new FbsNames(
        name -> name, name -> name.equals(fold(enumName)) || CONSTANTS.contains(name), "%");
  }

  /** Not the name alone: Java would mix flatc's classes with those of the schema's package. */
  static String namespace(String schemaName) {
    return snakeCase(tidy(schemaName)) + "_fbs";
  }

  static String titleCase(String word) {
    return word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT);
  }

  /** The nearest free name to the wanted one. */
  String take(String wanted, int number) {
    String plain = style.apply(tidy(wanted));
    String name = isReserved.test(fold(plain)) ? plain + "_" : plain;
    while (claims(name).stream().anyMatch(taken::contains)) {
      plain += "_" + number;
      name = plain;
    }
    taken.addAll(claims(name));
    return name;
  }

  private List<String> claims(String name) {
    String folded = fold(name) + (name.endsWith("_") ? "_" : "");
    return derived.stream().map(pattern -> pattern.replace("%", folded)).toList();
  }

  /** What is left of a name in every casing. */
  private static String fold(String name) {
    return name.replace("_", "").toLowerCase(Locale.ROOT);
  }

  /** Starts with a letter, and has single underscores between its words, and no other marks. */
  private static String tidy(String name) {
    String clipped = name.substring(0, Math.min(name.length(), MAX_LENGTH));
    String tidy = OUTER_UNDERSCORES.matcher(MARKS.matcher(clipped).replaceAll("_")).replaceAll("");
    return tidy.isEmpty() || Character.isDigit(tidy.charAt(0)) ? "n" + tidy : tidy;
  }

  /** flatc warns about a field in any other case. */
  private static String snakeCase(String name) {
    return WORD_START.matcher(name).replaceAll("_").toLowerCase(Locale.ROOT);
  }

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+", -1));
  }
}
