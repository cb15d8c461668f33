package dev.savegraph.conformance.adapters;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.conformance.protocol.Answer;
import dev.savegraph.conformance.protocol.Greeting;
import dev.savegraph.conformance.protocol.JsonLines;
import dev.savegraph.conformance.protocol.Request;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.LimitException;
import dev.savegraph.error.NotASaveException;
import dev.savegraph.error.TooNewException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The adapter's side of the protocol, on standard input and output. */
abstract class AdapterServer {
  private static final Map<Class<?>, String> REFUSALS =
      Map.of(
          NotASaveException.class, "not-a-save",
          DamagedSaveException.class, "damaged",
          TooNewException.class, "too-new",
          IncompatibleSaveException.class, "incompatible",
          InvalidGraphException.class, "repeat",
          LimitException.class, "limit");

  abstract void prepare(List<Path> schemas) throws Exception;

  abstract Answer load(Request.LoadSave request) throws Exception;

  final void serve(Greeting greeting) throws IOException {
    JsonLines lines =
        new JsonLines(
            new BufferedReader(new InputStreamReader(System.in, UTF_8)),
            new OutputStreamWriter(System.out, UTF_8));
    lines.send(greeting);
    Request request;
    while ((request = lines.receive(Request.class)) != null) {
      lines.send(answer(request));
    }
  }

  private Answer answer(Request request) {
    try {
      if (request instanceof Request.LoadSave load) {
        return load(load);
      } else if (request instanceof Request.Prepare prepare) {
        prepare(prepare.schemas().stream().map(Path::of).toList());
      } else {
        DynamicGraph.open(Path.of(((Request.Verify) request).file()));
      }
      return new Answer.Ok();
    } catch (Exception e) {
      String kind = REFUSALS.get(e.getClass());
      if (kind != null) {
        return new Answer.Refused(kind, String.valueOf(e.getMessage()));
      }
      StringWriter trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      return new Answer.Crashed(trace.toString());
    }
  }
}
