package dev.savegraph.integration.interop;

import java.util.List;
import org.junit.jupiter.api.Tag;

/** Runs only the adapters that need nothing but a JDK. */
@Tag("abridged")
class ExchangeTest extends Exchange {
  @Override
  List<List<String>> otherAdapters() {
    return List.of();
  }
}
