package dev.savegraph.bench.text;

import dev.savegraph.SaveFormat;
import dev.savegraph.bench.Workload;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Posts of about 140 characters in six languages. Tags and languages repeat; the rest does not. */
public final class TextWorkload implements Workload {

  private static final int POSTS_PER_AUTHOR = 19;
  private static final List<String> LANGUAGES = List.of("en", "de", "ru", "el", "ja", "hi");
  private static final List<String> WORDS =
      List.of(
          "the old bridge fell during a storm and nobody came to mend it before winter 🙂",
          "über die größte Brücke zogen früh müde Händler mit schönen Körben voll Äpfel",
          "старый мост упал во время бури и никто не пришёл чинить его до зимы",
          "η παλιά γέφυρα έπεσε στην καταιγίδα και κανείς δεν ήρθε πριν τον χειμώνα",
          "古い 橋は 嵐の 夜に 落ちて 冬まで 誰も 直しに 来なかった 村の 商人 たち",
          "पुराना पुल तूफ़ान में गिर गया और सर्दी से पहले कोई नहीं आया");

  @Override
  public Forum build(int objects) {
    Random random = new Random(objects);
    List<String[]> words = new ArrayList<>();
    for (String line : WORDS) {
      words.add(line.split(" ", -1));
    }
    Forum forum = new Forum();
    for (int i = 0; i <= objects / (POSTS_PER_AUTHOR + 1); i++) {
      Author author = new Author();
      author.number = i;
      author.name = sentence(words.get(i % words.size()), 2, random);
      author.about = sentence(words.get(i % words.size()), 10, random);
      forum.authors.add(author);
    }
    for (int i = forum.authors.size(); i < objects; i++) {
      Post post = new Post();
      post.author = forum.authors.get(random.nextInt(forum.authors.size()));
      int language = post.author.number % words.size();
      String[] own = words.get(language);
      post.time = 1_700_000_000_000L + i * 1000L + random.nextInt(1000);
      post.language = LANGUAGES.get(language);
      post.title = sentence(own, 4, random);
      post.body = sentence(own, 4 + random.nextInt(36), random);
      for (int tags = random.nextInt(4); tags > 0; tags--) {
        post.tags.add(own[random.nextInt(own.length)]);
      }
      forum.posts.add(post);
    }
    return forum;
  }

  private static String sentence(String[] words, int length, Random random) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < length; i++) {
      text.append(words[random.nextInt(words.length)]).append(' ');
    }
    return text.append(random.nextInt(100_000)).toString();
  }

  @Override
  public List<String> texts(Object root) {
    Forum forum = (Forum) root;
    Set<String> texts = new LinkedHashSet<>();
    forum.authors.forEach(author -> texts.addAll(List.of(author.name, author.about)));
    for (Post post : forum.posts) {
      texts.addAll(List.of(post.language, post.title, post.body));
      texts.addAll(post.tags);
    }
    return List.copyOf(texts);
  }

  @Override
  public SaveFormat format() {
    return TextSchema.FORMAT;
  }

  @Override
  public SaveFormat plainFormat() {
    return PlainTextSchema.FORMAT;
  }

  @Override
  public Class<?> plainClasses() {
    return PlainText.class;
  }

  @Override
  public Object copy(Object plainRoot) {
    return PlainText.copy((PlainText.Forum) plainRoot);
  }
}
