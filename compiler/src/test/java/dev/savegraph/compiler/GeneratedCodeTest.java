package dev.savegraph.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.Adapter;
import dev.savegraph.SaveFormat;
import java.lang.reflect.Constructor;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the classes of the schema of all features do. */
class GeneratedCodeTest {
  private static URLClassLoader loader;

  @BeforeAll
  static void build(@TempDir Path root) throws Exception {
    loader = new Project(root).sample("features").build();
  }

  @AfterAll
  static void close() throws Exception {
    loader.close();
  }

  @Test
  void scalarsStartAsTheirDefaults() throws Exception {
    assertThat(Project.create(loader, "features.Scalars"))
        .extracting(
            "flag letter i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 text blob maybe tint".split(" ", -1))
        .containsExactly(
            true,
            '\'',
            Byte.MIN_VALUE,
            Short.MIN_VALUE,
            0,
            Long.MIN_VALUE,
            255,
            65535,
            4294967295L,
            -1L,
            -0f,
            Double.NaN,
            "Zoë\n",
            new byte[] {(byte) 0xCA, (byte) 0xFE},
            (byte) 7,
            null);
  }

  @Test
  void eachObjectStartsWithCollectionsOfItsOwn() throws Exception {
    Object first = Project.create(loader, "features.Containers");
    assertThat(Project.get(first, "numbers")).isEqualTo(List.of(1L, 2L));
    assertThat(Project.get(first, "holes")).isEqualTo(Collections.singletonList(null));
    assertThat(Project.get(first, "visited")).hasToString("[Point[x=1, y=-1]]");
    assertThat(Project.get(first, "grid")).isEqualTo(new float[][] {{1.5f}, {}});
    assertThat(Project.get(first, "prices"))
        .hasToString("{RED=[1], GREEN=[]}")
        .isNotSameAs(Project.get(Project.create(loader, "features.Containers"), "prices"));
    assertThat(first.getClass().getField("id").getType()).isEqualTo(UUID.class);
  }

  @Test
  void structsAreEqualByTheContentsOfArraysAndQueues() throws Exception {
    assertThat(sprite(1, 2, 3)).isEqualTo(sprite(1, 2, 3)).hasSameHashCodeAs(sprite(1, 2, 3));
    assertThat(sprite(1, 2, 3)).isNotIn(sprite(0, 2, 3), sprite(1, 0, 3), sprite(1, 2, 0));
  }

  @Test
  void toStringFollowsNoReferenceAndStaysShort() throws Exception {
    Object champion = Project.create(loader, "features.Champion");
    champion.getClass().getField("rival").set(champion, champion);
    champion.getClass().getField("name").set(champion, "x".repeat(1_000_000));
    assertThat(champion.toString())
        .startsWith("Champion[name=\"xxx")
        .contains("health=100, rival=Champion(\"xxx", "friends=(0 items)")
        .hasSizeLessThan(300);
  }

  @Test
  void bindingsCarryEveryKindOfScalar() throws Exception {
    SaveFormat format =
        ((SaveFormat) loader.loadClass("features.FeaturesSchema").getField("FORMAT").get(null))
            .withAdapter(
                TreeMap.class,
                Adapter.<TreeMap<String, Object>, Map<String, Object>>filled(
                    map -> map, TreeMap::new, TreeMap::putAll));
    Object saved = Project.create(loader, "features.Scalars");
    saved.getClass().getField("i32").set(saved, 42);
    saved.getClass().getField("maybe").set(saved, null);
    Object loaded = format.fromBytes(format.toBytes(saved), saved.getClass());
    for (var field : saved.getClass().getFields()) {
      assertThat(field.get(loaded)).as(field.getName()).isEqualTo(field.get(saved));
    }
  }

  private static Object sprite(int pixel, int frame, int step) throws Exception {
    Object point = constructor("features.shapes.Point").newInstance(step, 0);
    return constructor("features.shapes.Sprite")
        .newInstance(
            new byte[] {(byte) pixel},
            List.of(new short[] {(short) frame}),
            new ArrayDeque<>(List.of(point)),
            null);
  }

  private static Constructor<?> constructor(String name) throws ClassNotFoundException {
    return loader.loadClass(name).getConstructors()[0];
  }
}
