import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Follows the tutorial as a reader does: {@code java Tutorial.java PAGE EMPTY_FOLDER}.
 *
 * <p>An {@code sh} block is run, and must print the {@code text} block after it, or nothing. There,
 * {@code ...} stands for any text. A {@code diff} block edits the file that the prose before it
 * names last, and any other block is the content of that file.
 */
public final class Tutorial {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+)\\n(.*?)^```$");
  private static final Pattern FILE_NAME = Pattern.compile("`([\\w/]+\\.(?:xml|save|java))`");

  private final Path page;
  private final String text;
  private Path folder;

  private Tutorial(Path page, Path folder) throws IOException {
    this.page = page;
    this.text = Files.readString(page);
    this.folder = folder;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    new Tutorial(Path.of(args[0]), Path.of(args[1])).follow();
  }

  private void follow() throws IOException, InterruptedException {
    List<MatchResult> blocks = BLOCK.matcher(text).results().toList();
    check(!blocks.isEmpty(), 0, "the page has no code");
    for (int i = 0; i < blocks.size(); i++) {
      MatchResult block = blocks.get(i);
      String prose = text.substring(i == 0 ? 0 : blocks.get(i - 1).end(), block.start());
      boolean prints = i + 1 < blocks.size() && blocks.get(i + 1).group(1).equals("text");
      switch (block.group(1)) {
        case "sh" -> run(block, prints ? blocks.get(++i).group(2) : "");
        case "text" -> check(false, block.start(), "no command prints this");
        case "diff" -> edit(block, fileNamedIn(prose, block));
        default -> Files.writeString(fileNamedIn(prose, block), block.group(2));
      }
    }
  }

  private void run(MatchResult block, String shown) throws IOException, InterruptedException {
    // Each block has a shell of its own, which leaves word of where a `cd` has led.
    Path whereabouts = Files.createTempFile("tutorial", null);
    String script = "trap 'printf %s \"$PWD\" >\"$0\"' EXIT\n" + block.group(2);
    Process shell =
        new ProcessBuilder("bash", "-ec", script, whereabouts.toString())
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    // Some versions of Maven print codes for colours even into a pipe.
    String output =
        new String(shell.getInputStream().readAllBytes(), UTF_8).replaceAll("\\e\\[[\\d;]*m", "");
    int status = shell.waitFor();
    folder = Path.of(Files.readString(whereabouts));
    Files.delete(whereabouts);

    String pattern =
        Arrays.stream(shown.split("\\.\\.\\.", -1)).map(Pattern::quote).collect(joining(".*"));
    boolean isAsShown =
        output.matches("(?s)" + pattern) && (status != 0) == shown.contains("[ERROR]");
    check(isAsShown, block.start(), "the commands end with " + status + ", and print:\n" + output);
  }

  private void edit(MatchResult diff, Path file) throws IOException {
    String[] around = Files.readString(file).split(Pattern.quote(linesWithout('+', diff)), -1);
    check(around.length == 2, diff.start(), "these lines are not exactly once in " + file);
    Files.writeString(file, around[0] + linesWithout('-', diff) + around[1]);
  }

  private static String linesWithout(char mark, MatchResult diff) {
    return diff.group(2)
        .lines()
        .filter(line -> line.charAt(0) != mark)
        .map(line -> line.substring(1) + "\n")
        .collect(joining());
  }

  private Path fileNamedIn(String prose, MatchResult block) {
    List<MatchResult> names = FILE_NAME.matcher(prose).results().toList();
    check(!names.isEmpty(), block.start(), "the text before this block names no file");
    return folder.resolve(names.get(names.size() - 1).group(1));
  }

  private void check(boolean holds, int position, String problem) {
    if (!holds) {
      long line = text.substring(0, position).lines().count() + 1;
      System.err.println(page + ":" + line + ": " + problem);
      System.exit(1);
    }
  }
}
