package dev.savegraph.internal.io;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import java.io.IOException;
import java.nio.file.FileSystemException;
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

  /** What to create the new file with: at first only its owner may open it. */
  FileAttribute<?>[] initial() {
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

  private static void copy(PosixFileAttributes from, PosixFileAttributeView to) throws IOException {
    PosixFileAttributes now = to.readAttributes();
    Set<PosixFilePermission> permissions = new HashSet<>(from.permissions());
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
