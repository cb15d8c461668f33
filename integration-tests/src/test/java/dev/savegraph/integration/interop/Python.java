package dev.savegraph.integration.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The Python package, in one process that runs {@code adapters/python_adapter.py}. */
final class Python implements Implementation, AutoCloseable {
  private final Path folder;
  private final Process process;
  private final Writer requests;
  private final BufferedReader answers;

  Python(Path folder) throws IOException {
    this.folder = folder;
    process =
        new ProcessBuilder(
                "python",
                "-X",
                "utf8",
                "-W",
                "error",
                "../conformance-tests/adapters/python_adapter.py")
            .redirectError(folder.resolve("stderr").toFile())
            .start();
    requests = process.outputWriter(UTF_8);
    answers = process.inputReader(UTF_8);
  }

  @Override
  public Map<String, byte[]> rewrite(Sample sample, byte[] file) throws IOException, Refusal {
    Files.writeString(folder.resolve("types"), sample.types());
    Files.write(folder.resolve("in.sav"), file);
    requests.append(folder + "\n").flush();
    String answer = answers.readLine();
    if (answer == null) {
      throw new AssertionError("Python ended: " + Files.readString(folder.resolve("stderr")));
    } else if (answer.startsWith("refused ")) {
      String[] words = answer.split(" ", 3);
      throw new Refusal(words[1], new IOException(words[2]));
    }
    assertThat(answer.replace('\t', '\n')).isEqualTo("read");
    sample.assertIs(new String(take("seen.json"), UTF_8));
    Map<String, byte[]> files = new LinkedHashMap<>();
    for (String name : List.of("rebuilt", "rebuilt-packed", "saved-again")) {
      files.put("Python, " + name, take(name + ".sav"));
    }
    return files;
  }

  /** Deletes what it reads, so that one answer cannot pass for the next. */
  private byte[] take(String name) throws IOException {
    byte[] bytes = Files.readAllBytes(folder.resolve(name));
    Files.delete(folder.resolve(name));
    return bytes;
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
