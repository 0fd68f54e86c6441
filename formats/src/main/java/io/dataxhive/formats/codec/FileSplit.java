package io.dataxhive.formats.codec;

import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The stripes, row groups or lines of a file that fall into one range of its bytes. */
public final class FileSplit {
  public final FileSystem fs;
  public final Path path;

  /** Of the whole file, or of as much as has been flushed of one that still grows. */
  public final long fileLength;

  public final long start;
  public final long end;

  public FileSplit(FileSystem fs, Path path, long fileLength, long start, long end) {
    this.fs = fs;
    this.path = path;
    this.fileLength = fileLength;
    this.start = start;
    this.end = end;
  }
}
