package dev.savegraph.bench.ldtk;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.savegraph.SaveFormat;
import dev.savegraph.bench.Workload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** What a game reads of an LDtk project, without the editor's own settings. It has one size. */
public final class LdtkWorkload implements Workload {

  @Override
  public Project build(int objects) {
    JsonNode json;
    try {
      json = new ObjectMapper().readTree(Workload.dataFile("WorldMap_Free_layout.ldtk").toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Project project = new Project();
    project.iid = json.path("iid").asText();
    for (JsonNode each : json.at("/defs/tilesets")) {
      Tileset tileset = new Tileset();
      tileset.uid = each.path("uid").asInt();
      tileset.name = each.path("identifier").asText();
      tileset.width = each.path("pxWid").asInt();
      tileset.height = each.path("pxHei").asInt();
      tileset.gridSize = each.path("tileGridSize").asInt();
      tileset.path = each.path("relPath").asText("");
      project.tilesets.add(tileset);
    }
    Map<String, Level> levels = new HashMap<>();
    Map<String, Entity> entities = new HashMap<>();
    for (JsonNode each : json.path("levels")) {
      Level level = byIid(levels, each.path("iid"), Level::new);
      level.iid = each.path("iid").asText();
      level.name = each.path("identifier").asText();
      level.x = each.path("worldX").asInt();
      level.y = each.path("worldY").asInt();
      level.depth = each.path("worldDepth").asInt();
      level.width = each.path("pxWid").asInt();
      level.height = each.path("pxHei").asInt();
      level.color = each.path("__bgColor").asText();
      for (JsonNode layer : each.path("layerInstances")) {
        level.layers.add(layer(layer, project, entities));
      }
      for (JsonNode next : each.path("__neighbours")) {
        level.neighbours.add(
            new Neighbour(
                byIid(levels, next.path("levelIid"), Level::new), next.path("dir").asText()));
      }
      project.levels.add(level);
    }
    return project;
  }

  private static Layer layer(JsonNode json, Project project, Map<String, Entity> entities) {
    Layer layer = new Layer();
    layer.iid = json.path("iid").asText();
    layer.name = json.path("__identifier").asText();
    layer.type = json.path("__type").asText();
    layer.columns = json.path("__cWid").asInt();
    layer.rows = json.path("__cHei").asInt();
    layer.gridSize = json.path("__gridSize").asInt();
    layer.visible = json.path("visible").asBoolean();
    layer.seed = json.path("seed").asInt();
    layer.opacity = json.path("__opacity").floatValue();
    int tileset = json.path("__tilesetDefUid").asInt(-1);
    layer.tileset =
        project.tilesets.stream().filter(each -> each.uid == tileset).findAny().orElse(null);
    layer.grid = json.path("intGridCsv").valueStream().mapToInt(JsonNode::asInt).toArray();
    for (JsonNode tile : json.path("autoLayerTiles")) {
      layer.tiles.add(
          new Tile(
              tile.at("/px/0").asInt(),
              tile.at("/px/1").asInt(),
              tile.at("/src/0").asInt(),
              tile.at("/src/1").asInt(),
              (byte) tile.path("f").asInt(),
              tile.path("t").asInt(),
              tile.at("/d/0").asInt(),
              tile.at("/d/1").asInt(),
              tile.path("a").floatValue()));
    }
    for (JsonNode entity : json.path("entityInstances")) {
      layer.entities.add(entity(entity, entities));
    }
    return layer;
  }

  private static Entity entity(JsonNode json, Map<String, Entity> entities) {
    Entity entity = byIid(entities, json.path("iid"), Entity::new);
    entity.iid = json.path("iid").asText();
    entity.name = json.path("__identifier").asText();
    entity.width = json.path("width").asInt();
    entity.height = json.path("height").asInt();
    entity.x = json.at("/px/0").asInt();
    entity.y = json.at("/px/1").asInt();
    for (JsonNode field : json.path("fieldInstances")) {
      JsonNode value = field.path("__value");
      if (value.has("entityIid")) {
        entity.link = byIid(entities, value.path("entityIid"), Entity::new);
      } else {
        entity.properties.add(
            new Property(
                field.path("__identifier").asText(),
                field.path("__type").asText(),
                value.asText()));
      }
    }
    return entity;
  }

  /** A reference may come before its target, so whichever comes first creates the object. */
  private static <T> T byIid(Map<String, T> known, JsonNode iid, Supplier<T> create) {
    return known.computeIfAbsent(iid.asText(), unused -> create.get());
  }

  @Override
  public SaveFormat format() {
    return LdtkSchema.FORMAT;
  }

  @Override
  public SaveFormat plainFormat() {
    return PlainLdtkSchema.FORMAT;
  }

  @Override
  public Class<?> plainClasses() {
    return PlainLdtk.class;
  }

  @Override
  public Object copy(Object plainRoot) {
    return PlainLdtk.copy((PlainLdtk.Project) plainRoot);
  }
}
