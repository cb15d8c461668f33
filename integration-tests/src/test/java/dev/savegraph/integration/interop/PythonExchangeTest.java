package dev.savegraph.integration.interop;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Needs a {@code python} on the PATH that has this checkout's package. */
@Tag("external")
class PythonExchangeTest extends ExchangeTest {
  private Python python;

  @BeforeAll
  void startPython(@TempDir Path folder) throws IOException {
    python = new Python(folder);
    implementations.add(python);
  }

  @AfterAll
  void stopPython() {
    python.close();
  }
}
