/** Saves and loads object graphs. Start at {@link dev.savegraph.SaveFormat}. */
@SuppressWarnings({"module", "requires-automatic"})
module dev.savegraph {
  requires flatbuffers.java;
  requires org.objenesis;
  requires jdk.unsupported;
  requires static transitive org.jspecify;
  requires transitive java.prefs;

  exports dev.savegraph;
  exports dev.savegraph.binding;
  exports dev.savegraph.dynamic;
  exports dev.savegraph.error;
  exports dev.savegraph.store;
  exports dev.savegraph.type;
  exports dev.savegraph.internal.extern to
      dev.savegraph.gdx;
  exports dev.savegraph.internal.schema to
      dev.savegraph.tools;
  exports dev.savegraph.internal.column to
      dev.savegraph.tools;
  exports dev.savegraph.internal.text to
      dev.savegraph.tools;
  exports dev.savegraph.internal.memory to
      dev.savegraph.tools;
  exports dev.savegraph.internal.reach to
      dev.savegraph.tools;
  exports dev.savegraph.internal.prune to
      dev.savegraph.tools;
  exports dev.savegraph.internal.damage to
      dev.savegraph.tools;
  exports dev.savegraph.internal.keys to
      dev.savegraph.tools;
  exports dev.savegraph.internal.validate to
      dev.savegraph.tools;
  exports dev.savegraph.internal.path to
      dev.savegraph.tools;
  exports dev.savegraph.internal.access to
      dev.savegraph.tools;
  exports dev.savegraph.internal.io to
      dev.savegraph.tools;
  exports dev.savegraph.internal.convert to
      dev.savegraph.tools;
  exports dev.savegraph.internal.file to
      dev.savegraph.tools;
  exports dev.savegraph.internal.codec to
      dev.savegraph.tools;
}
