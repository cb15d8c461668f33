package cases;

import java.util.Objects;

public class Team extends TeamBase {
  @Override
  public boolean equals(Object other) {
    return other instanceof Team that
        && members.equals(that.members)
        && subteams.equals(that.subteams);
  }

  @Override
  public int hashCode() {
    return Objects.hash(members, subteams);
  }
}
