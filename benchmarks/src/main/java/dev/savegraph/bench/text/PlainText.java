package dev.savegraph.bench.text;

import com.esotericsoftware.kryo.serializers.TaggedFieldSerializer.Tag;
import dev.savegraph.bench.Mirror.Identity;
import dev.savegraph.bench.Twin;
import java.util.ArrayList;
import org.apache.fory.annotation.Ref;

/** The twins of {@code text.save} for the other serializers, and their deep copy. */
@SuppressWarnings({"NullAway.Init", "SameNameButDifferent", "serial"})
public final class PlainText {
  private PlainText() {}

  public static final class Author extends Twin<Author> implements Identity {
    @Tag(1)
    public int number;

    @Tag(2)
    public String name;

    @Tag(3)
    public String about;
  }

  public static final class Post extends Twin<Post> implements Identity {
    @Tag(1)
    public Author author;

    @Tag(2)
    public long time;

    @Tag(3)
    public String language;

    @Tag(4)
    public String title;

    @Tag(5)
    public String body;

    @Tag(6)
    public @Ref(enable = false) ArrayList<String> tags;
  }

  public static final class Forum implements Identity {
    @Tag(1)
    public @Ref(enable = false) ArrayList<@Ref Author> authors;

    @Tag(2)
    public @Ref(enable = false) ArrayList<@Ref Post> posts;
  }

  /** Finds an author's copy by the author's number. */
  static Forum copy(Forum forum) {
    Forum copy = new Forum();
    copy.authors = new ArrayList<>(forum.authors.size());
    for (Author author : forum.authors) {
      copy.authors.add(author.twin());
    }
    copy.posts = new ArrayList<>(forum.posts.size());
    for (Post original : forum.posts) {
      Post post = original.twin();
      post.author = copy.authors.get(post.author.number);
      post.tags = new ArrayList<>(post.tags);
      copy.posts.add(post);
    }
    return copy;
  }
}
