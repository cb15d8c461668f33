package dev.savegraph.integration.interop;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Adds the adapters that need more than a JDK, such as a Python with this checkout's package. */
@Tag("external")
class ExternalExchangeTest extends Exchange {
  @Override
  List<List<String>> otherAdapters() throws IOException {
    return ExternalAdapters.commands();
  }
}
