package io.dataxhive.formats.hadoop;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;

/** Local disk without the checksum side files, and without a child process for each file. */
public final class LocalFiles extends RawLocalFileSystem {
  private static final boolean POSIX =
      java.nio.file.FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

  /** Hadoop's own asks ls for the owner later, when the file may be gone. */
  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    if (!POSIX) {
      return super.getFileStatus(path);
    }
    File local = pathToFile(path);
    try {
      PosixFileAttributes file = Files.readAttributes(local.toPath(), PosixFileAttributes.class);
      return new FileStatus(
          file.size(),
          file.isDirectory(),
          1,
          getDefaultBlockSize(path),
          file.lastModifiedTime().toMillis(),
          0,
          FsPermission.valueOf("-" + PosixFilePermissions.toString(file.permissions())),
          file.owner().getName(),
          file.group().getName(),
          makeQualified(path));
    } catch (java.nio.file.FileSystemException e) {
      if (e instanceof NoSuchFileException || !local.exists()) {
        throw new FileNotFoundException(path + " does not exist");
      }
      throw e;
    }
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    java.nio.file.Path file = pathToFile(path).toPath();
    if (permission.getStickyBit() || !POSIX) {
      super.setPermission(path, permission);
    } else {
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(permission.toString()));
    }
  }

  /** Hadoop's own compares permission bits, and so knows neither root nor ACLs. */
  @Override
  public void access(Path path, FsAction mode) throws IOException {
    File local = pathToFile(path);
    if (mode.implies(FsAction.READ) && !local.canRead()
        || mode.implies(FsAction.WRITE) && !local.canWrite()
        || mode.implies(FsAction.EXECUTE) && local.isDirectory() && !local.canExecute()) {
      throw new AccessControlException("Permission denied: " + path);
    }
  }

  /** Hadoop's own would copy where it cannot rename, and so show half a file. */
  @Override
  public boolean rename(Path source, Path target) throws IOException {
    Files.move(
        pathToFile(source).toPath(), pathToFile(target).toPath(), StandardCopyOption.ATOMIC_MOVE);
    return true;
  }

  @Override
  public String getScheme() {
    return "file";
  }
}
