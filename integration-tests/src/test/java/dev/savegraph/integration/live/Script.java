package dev.savegraph.integration.live;

import dev.savegraph.LoadContext;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The service through which a test gives people their hooks. */
final class Script {
  Consumer<Person> beforeSave = person -> {};
  BiConsumer<Person, LoadContext> afterLoad = (person, context) -> {};
}
