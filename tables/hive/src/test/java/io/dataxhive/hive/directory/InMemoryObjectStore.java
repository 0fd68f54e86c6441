package io.dataxhive.hive.directory;

import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * A file system with S3A's semantics, fast enough to interrupt a commit and its recovery at every
 * pair of requests. Only the PUT, COPY or DELETE of one key is atomic. As on SeaweedFS, the marker
 * of an empty directory cannot be copied.
 */
public final class InMemoryObjectStore extends FileSystem {
  /** By absolute path. The key of a directory marker ends with a slash. */
  final NavigableMap<String, StoredObject> objects = new ConcurrentSkipListMap<>();

  long clockMillis;
  WriteListener writeListener = key -> {};

  record StoredObject(byte[] content, long modificationTime) {}

  /** Runs before each PUT, COPY or DELETE, and fails that request by throwing. */
  interface WriteListener {
    void beforeWrite(String key) throws IOException;
  }

  private static String toKey(Path path) {
    return path.toUri().getPath();
  }

  List<String> listKeys(String prefix) {
    return List.copyOf(objects.subMap(prefix, prefix + Character.MAX_VALUE).keySet());
  }

  void putObject(String key, byte[] content) throws IOException {
    writeListener.beforeWrite(key);
    clockMillis += 100;
    objects.put(key, new StoredObject(content, clockMillis));
  }

  private void deleteObject(String key) throws IOException {
    writeListener.beforeWrite(key);
    objects.remove(key);
  }

  @Override
  public URI getUri() {
    return URI.create("memory://bucket");
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    StoredObject object = objects.get(toKey(path));
    if (object != null) {
      return new FileStatus(object.content.length, false, 1, 1, object.modificationTime, path);
    }
    if (!path.isRoot() && listKeys(toKey(path) + "/").isEmpty()) {
      throw new FileNotFoundException(path.toString());
    }
    return new FileStatus(0, true, 1, 1, 0, path);
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    if (getFileStatus(path).isFile()) {
      return new FileStatus[] {getFileStatus(path)};
    }
    String prefix = toKey(path) + "/";
    List<String> names =
        listKeys(prefix).stream()
            .map(key -> key.substring(prefix.length()).split("/")[0])
            .filter(name -> !name.isEmpty())
            .distinct()
            .toList();
    FileStatus[] entries = new FileStatus[names.size()];
    for (int index = 0; index < entries.length; index++) {
      entries[index] = getFileStatus(new Path(path, names.get(index)));
    }
    return entries;
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    if (!exists(path)) {
      putObject(toKey(path) + "/", new byte[0]);
    }
    return true;
  }

  @Override
  public boolean rename(Path source, Path target) throws IOException {
    List<String> keys = listKeysOf(getFileStatus(source));
    for (String key : keys) {
      if (!key.endsWith("/")) {
        StoredObject object = objects.get(key);
        writeListener.beforeWrite(key);
        if (!objects.containsKey(key)) {
          throw new FileNotFoundException(key);
        }
        clockMillis += 100;
        objects.put(
            toKey(target) + key.substring(toKey(source).length()),
            new StoredObject(object.content, clockMillis));
      } else if (listKeys(key).size() == 1) {
        throw new IOException("Cannot copy the directory marker " + key);
      }
    }
    for (String key : keys) {
      deleteObject(key);
    }
    return true;
  }

  private List<String> listKeysOf(FileStatus entry) {
    String key = toKey(entry.getPath());
    return entry.isFile() ? List.of(key) : listKeys(key + "/");
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    if (!exists(path)) {
      return false;
    }
    for (String key : listKeysOf(getFileStatus(path))) {
      deleteObject(key);
    }
    return true;
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    return new FSDataOutputStream(
        new ByteArrayOutputStream() {
          @Override
          public void close() throws IOException {
            putObject(toKey(path), toByteArray());
          }
        },
        null);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    byte[] content = objects.get(toKey(getFileStatus(path).getPath())).content;
    return new FSDataInputStream(
        new FSInputStream() {
          private int offset;

          @Override
          public int read() {
            return offset < content.length ? content[offset++] & 0xff : -1;
          }

          @Override
          public void seek(long newOffset) {
            offset = (int) newOffset;
          }

          @Override
          public long getPos() {
            return offset;
          }

          @Override
          public boolean seekToNewSource(long newOffset) {
            return false;
          }
        });
  }

  @Override
  public FSDataOutputStream append(Path path, int bufferSize, Progressable progress) {
    throw new UnsupportedOperationException("append");
  }

  @Override
  public void setWorkingDirectory(Path directory) {
    throw new UnsupportedOperationException("setWorkingDirectory");
  }

  @Override
  public Path getWorkingDirectory() {
    return new Path("memory://bucket/");
  }
}
