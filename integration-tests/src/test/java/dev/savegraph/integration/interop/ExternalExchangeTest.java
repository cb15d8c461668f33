package dev.savegraph.integration.interop;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Adds the adapters that need more than a JDK, such as a Python with this checkout's package. */
@Tag("external")
class ExternalExchangeTest extends ExchangeTest {
  @Override
  List<List<String>> adapters() throws IOException {
    List<List<String>> all = new ArrayList<>(super.adapters());
    all.addAll(ExternalAdapters.commands());
    return all;
  }
}
