package dev.savegraph.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.bench.town.TownWorkload;
import dev.savegraph.bench.town.World;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;

class WorkloadsTest {
  static final List<String> WORKLOADS =
      List.of("town", "aged-town", "scene", "text", "tiles", "factory", "galaxy", "circuit");

  static Stream<Arguments> cells() {
    return Stream.concat(
        Stream.of(
            Arguments.of("town", "protobuf"),
            Arguments.of("town", "savegraph-existing"),
            Arguments.of("scene", "savegraph-existing"),
            Arguments.of("text", "savegraph-existing"),
            Arguments.of("tiles", "savegraph-existing"),
            Arguments.of("town", "fory-shipped"),
            Arguments.of("circuit", "fory"),
            Arguments.of("town", "fory")),
        WORKLOADS.stream()
            .flatMap(
                name ->
                    Stream.of(
                            "savegraph",
                            "fory-interpreted",
                            "kryo",
                            "kryo-compact",
                            "kryo-shipped",
                            "java")
                        .map(serializer -> Arguments.of(name, serializer))));
  }

  @ParameterizedTest
  @FieldSource("WORKLOADS")
  void theDeepCopyKeepsValuesAndSharing(String name) {
    Workload workload = Workload.named(name);
    Object plain = Mirror.of(workload.build(200), workload.plainClasses());

    Object copy = workload.copy(plain);

    assertThat(copy).isNotSameAs(plain);
    assertThat(Fingerprint.of(copy, workload)).isEqualTo(Fingerprint.of(plain, workload));
  }

  @ParameterizedTest
  @MethodSource("cells")
  void everySerializerKeepsValuesAndSharing(String name, String serializerName) {
    Workload workload = Workload.named(name);
    Object root = workload.build(100);
    Object given =
        serializerName.equals(Serializer.SAVEGRAPH)
            ? root
            : Mirror.of(root, workload.plainClasses());
    Serializer serializer = Serializer.named(serializerName, workload);

    Object loaded = serializer.load(serializer.save(given));

    assertThat(Fingerprint.of(loaded, workload)).isEqualTo(Fingerprint.of(root, workload));
  }

  @Test
  void theFingerprintSeesLostSharing() {
    TownWorkload town = new TownWorkload(false);
    World split = town.build(200);
    split.plans.get(0).person = town.build(200).people.get(0);

    assertThat(Fingerprint.of(split, town)).isNotEqualTo(Fingerprint.of(town.build(200), town));
  }
}
