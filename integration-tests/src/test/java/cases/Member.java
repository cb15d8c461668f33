package cases;

import java.util.Objects;

public class Member extends MemberBase {
  /** Counts for equality, but is not saved. */
  public transient int badge;

  public static Member of(String name, Club club) {
    Member member = new Member();
    member.name = name;
    member.club = club;
    return member;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean equals(Object other) {
    return other instanceof Member that
        && name.equals(that.name)
        && club == that.club
        && badge == that.badge;
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, club == null ? null : club.name);
  }
}
