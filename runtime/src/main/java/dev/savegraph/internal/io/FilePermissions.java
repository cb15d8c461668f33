package dev.savegraph.internal.io;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who may use a file, to be passed on to the file that takes its place. */
final class FilePermissions {
  private final Path model;
  private final @Nullable BasicFileAttributes attributes;
  private boolean hasLostAcl;

  /** With null for the attributes, a new file gets the defaults of its folder. */
  FilePermissions(Path model, @Nullable BasicFileAttributes attributes) {
    this.model = model;
    this.attributes = attributes;
  }

  /** Follows links. Gives POSIX attributes where there are any, and null for no file. */
  static @Nullable BasicFileAttributes attributesOf(Path file) throws IOException {
    PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    try {
      return posix == null
          ? Files.readAttributes(file, BasicFileAttributes.class)
          : posix.readAttributes();
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  /** Makes the new file, which is empty, and ready for {@link #copyTo}. */
  FileChannel create(TempFile temp) throws IOException {
    FileChannel channel = null;
    if (attributes instanceof PosixFileAttributes posix && mayHaveAcl(posix.permissions())) {
      try {
        channel = temp.createAsCopyOf(model);
      } catch (NoSuchFileException e) {
        // The model is gone, or a sweep took the copy, which the caller tries again.
        if (Files.exists(model)) {
          throw e;
        }
      } catch (IOException e) {
        // There is no room for the copy, or the old file cannot be read.
      }
      hasLostAcl = channel == null;
    }
    return channel != null ? channel : temp.create(initial());
  }

  /**
   * On Linux the group's bits of a file with an ACL are its mask, which the group itself may lack.
   * Java can neither read an ACL nor set one, but a copy of the file has it. That is spared where
   * the bits grant no more than everyone has.
   */
  private boolean mayHaveAcl(Set<PosixFilePermission> permissions) {
    return !onlyForGroup(permissions).isEmpty()
        && model.getFileSystem().equals(FileSystems.getDefault())
        && "Linux".equals(System.getProperty("os.name"));
  }

  private static Set<PosixFilePermission> onlyForGroup(Set<PosixFilePermission> permissions) {
    List<PosixFilePermission> group = List.of(GROUP_READ, GROUP_WRITE, GROUP_EXECUTE);
    List<PosixFilePermission> others = List.of(OTHERS_READ, OTHERS_WRITE, OTHERS_EXECUTE);
    Set<PosixFilePermission> found = new HashSet<>();
    for (int i = 0; i < group.size(); i++) {
      if (permissions.contains(group.get(i)) && !permissions.contains(others.get(i))) {
        found.add(group.get(i));
      }
    }
    return found;
  }

  /** What to create the new file with: at first only its owner may open it. */
  private FileAttribute<?>[] initial() {
    if (!(attributes instanceof PosixFileAttributes posix)) {
      return new FileAttribute<?>[0];
    }
    Set<PosixFilePermission> permissions = new HashSet<>(posix.permissions());
    permissions.retainAll(List.of(OWNER_READ, OWNER_WRITE));
    return new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(permissions)};
  }

  /** Changes only what differs, since FAT and many network drives refuse every change. */
  void copyTo(Path file) throws IOException {
    if (attributes instanceof PosixFileAttributes posix) {
      copy(posix, Files.getFileAttributeView(file, PosixFileAttributeView.class));
    } else if (attributes != null) {
      AclFileAttributeView from = Files.getFileAttributeView(model, AclFileAttributeView.class);
      AclFileAttributeView to = Files.getFileAttributeView(file, AclFileAttributeView.class);
      if (from != null && to != null) {
        List<AclEntry> entries = from.getAcl();
        if (!entries.equals(to.getAcl())) {
          to.setAcl(entries);
        }
      }
    }
  }

  private void copy(PosixFileAttributes from, PosixFileAttributeView to) throws IOException {
    PosixFileAttributes now = to.readAttributes();
    Set<PosixFilePermission> permissions = new HashSet<>(from.permissions());
    if (hasLostAcl) {
      permissions.removeAll(onlyForGroup(permissions));
    }
    if (!now.group().equals(from.group())) {
      try {
        to.setGroup(from.group());
      } catch (FileSystemException e) {
        // The writer is not in that group, and its own must not gain that group's rights.
        permissions.removeAll(List.of(GROUP_READ, GROUP_WRITE, GROUP_EXECUTE));
      }
    }
    if (!now.permissions().equals(permissions)) {
      to.setPermissions(permissions);
    }
    if (!now.owner().equals(from.owner())) {
      try {
        to.setOwner(from.owner());
      } catch (FileSystemException e) {
        // Only an administrator can give a file away.
      }
    }
  }
}
