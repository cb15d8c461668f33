package dev.savegraph.integration;

import static dev.savegraph.integration.Cases.assertRoundTrips;
import static dev.savegraph.integration.Cases.chain;
import static dev.savegraph.integration.Cases.node;
import static dev.savegraph.integration.Cases.reload;
import static org.assertj.core.api.Assertions.assertThat;

import cases.Account;
import cases.Node;
import cases.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest {
  private final Values values = new Values();

  @Test
  void aChainOfFiveMillionObjectsNeedsLittleStack() throws Exception {
    FutureTask<Integer> task =
        new FutureTask<>(
            () -> {
              Node node = reload(chain(5_000_000, node("last")));
              assertThat(node.toString()).hasSizeLessThan(200);
              int length = 1;
              for (; node.next != null; node = node.next) {
                length++;
              }
              assertThat(node.name).isEqualTo("last");
              return length;
            });

    new Thread(null, task, "small stack", 256 * 1024).start();

    assertThat(task.get()).isEqualTo(5_000_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {0x8000_0000, 0x7F80_0000, 0xFF80_0000, 0x7FC0_1234, 0xFFFF_FFFF, 1})
  void floatsKeepTheirBits(int bits) {
    values.single = Float.intBitsToFloat(bits);
    values.narrow = new float[] {values.single};

    Values loaded = (Values) assertRoundTrips(List.of(values, values.single)).get(0);

    assertThat(Float.floatToRawIntBits(loaded.single)).isEqualTo(bits);
  }

  @ParameterizedTest
  @ValueSource(longs = {Long.MIN_VALUE, 0x7FF0L << 48, 0xFFF0L << 48, 0x7FF8_0000_0000_1234L, -1})
  void doublesAndLongsKeepTheirBits(long bits) {
    values.real = Double.longBitsToDouble(bits);
    values.wide.add(values.real);
    values.signed64 = bits;
    values.unsigned64 = bits;

    Values loaded = (Values) assertRoundTrips(List.of(values, values.real, bits)).get(0);

    assertThat(Double.doubleToRawLongBits(loaded.real)).isEqualTo(bits);
  }

  @Test
  void emptyAndNullStayApartAtEveryDepth() {
    Values empty = new Values();
    empty.text = "";
    empty.blob = new byte[0];
    empty.layers = List.of();
    Map<String, String[]> map = new LinkedHashMap<>();
    map.put(null, new String[0]);
    map.put("", null);
    map.put("both", new String[] {null, ""});
    Values deep = new Values();
    deep.layers = Arrays.asList(null, Map.of(), map, null);

    assertRoundTrips(Arrays.asList(values, empty, deep, null, "", List.of(), Map.of()));
  }

  @ParameterizedTest(name = "{index}")
  @ValueSource(
      strings = {"Ann \ud83d", "\ude00\ud83d", "a\0b", "\0", "\ufffd", "\ud83d\ude00", "?"})
  void oddStringsStayTheSame(String text) {
    values.text = text;

    // The others are what an encoder might turn the first into.
    assertRoundTrips(List.of(values, "Ann \ufffd", "Ann ?", Map.of(text, text)));
  }

  @Test
  void aStringOfTenMegabytesStaysTheSame() {
    values.text = "a\u00e9\u4e16\ud83d\ude00".repeat(1_000_000);
    assertRoundTrips(values);
    values.text += "\ud83d";
    assertRoundTrips(values);
  }

  @Test
  void aCollectionInTwoPlacesIsCopiedForEach() {
    List<Object> shared = new ArrayList<>(List.of(new Account()));

    List<List<Object>> loaded = assertRoundTrips(List.of(shared, shared));

    assertThat(loaded.get(0)).isNotSameAs(loaded.get(1));
  }
}
