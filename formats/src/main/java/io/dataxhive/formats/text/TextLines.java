package io.dataxhive.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import io.airlift.compress.lzo.LzopHadoopStreams;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdInputStream;
import io.dataxhive.formats.codec.Decompression;
import io.dataxhive.formats.codec.FileSplit;
import io.dataxhive.formats.codec.HadoopBlocks;
import io.dataxhive.formats.convert.ByteSink;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.util.LineReader;

/** The lines of one split that Hive takes for rows. */
final class TextLines implements Closeable {
  private static final int BUFFER_BYTES = 256 * 1024;
  private static final int EMPTY_BZIP2_BYTES = 14;

  /** Hive tells the codec by a file's extension. None of these needs a native library. */
  private static final Map<String, Decompression> CODECS = new HashMap<>();

  static {
    CODECS.put("gz", in -> byHadoop(new GzipCodec(), in));
    CODECS.put("deflate", in -> byHadoop(new DefaultCodec(), in));
    CODECS.put("bz2", in -> byHadoop(new BZip2Codec(), in));
    CODECS.put("zst", ZstdInputStream::new);
    CODECS.put("snappy", in -> new HadoopBlocks(in, new SnappyDecompressor()));
    CODECS.put("lz4", in -> new HadoopBlocks(in, new Lz4Decompressor()));
    CODECS.put("lzo", in -> new LzopHadoopStreams().createInputStream(in));
    CODECS.put("lzo_deflate", in -> new HadoopBlocks(in, new LzoDecompressor()));
  }

  private final FSDataInputStream file;
  private final LineSettings settings;
  private final FileSplit split;

  /** Lines are held back until enough follow them to be the footer. */
  private final Deque<Line> ahead = new ArrayDeque<>();

  private SkippedLines skippedLines = new SkippedLines();
  private Line spare = new Line();
  private LineReader reader;
  private long position;

  /** A byte order mark counts as part of the first line. */
  private int skippedBytes;

  /** A line without its terminator. */
  static final class Line extends Text {
    private boolean endsWithCrlf;

    /** Appends the line and its terminator, which is LF unless it was CRLF. */
    void copyTo(ByteSink out) {
      out.put(getBytes(), 0, getLength());
      if (endsWithCrlf) {
        out.put('\r');
      }
      out.put('\n');
    }
  }

  TextLines(FileSplit split, LineSettings settings) throws IOException {
    this.split = split;
    this.settings = settings;
    file = split.fs.open(split.path);
  }

  private static <T extends CompressionCodec & Configurable> InputStream byHadoop(
      T codec, InputStream compressed) throws IOException {
    Configuration conf = new Configuration(false);
    conf.set("io.compression.codec.bzip2.library", "java-builtin");
    conf.setInt("io.file.buffer.size", BUFFER_BYTES);
    codec.setConf(conf);
    return codec.createInputStream(compressed, codec.createDecompressor());
  }

  private static Decompression codecOf(Path file) {
    int dot = file.getName().lastIndexOf('.');
    return dot < 0 ? null : CODECS.get(file.getName().substring(dot + 1));
  }

  static boolean isCompressed(Path file) {
    return codecOf(file) != null;
  }

  /** Null at the end. The line is valid until the next call. */
  Line next() throws IOException {
    if (reader == null) {
      start();
    }
    while (ahead.size() <= settings.footerLines) {
      if (!read(spare)) {
        if (ahead.size() == settings.footerLines && skippedLines.footer == null) {
          ByteSink footer = new ByteSink(0);
          ahead.forEach(line -> line.copyTo(footer));
          skippedLines.footer = Arrays.copyOf(footer.array(), footer.size());
        }
        return null;
      }
      ahead.add(spare);
      spare = ahead.size() > settings.footerLines ? null : new Line();
    }
    spare = ahead.remove();
    return spare;
  }

  private void start() throws IOException {
    // The libraries take a file that ends inside its header for an empty one.
    int shortest = split.path.getName().endsWith(".bz2") ? EMPTY_BZIP2_BYTES : Integer.BYTES;
    if (isCompressed(split.path) && split.fileLength < shortest) {
      throw new EOFException("it ends inside its codec's header");
    }
    file.seek(split.start);
    InputStream bytes = isCompressed(split.path) ? codecOf(split.path).of(file) : file;
    InputStream text = new BufferedInputStream(bytes);
    position = split.start;
    if (split.start == 0) {
      skippedBytes = ByteOrderMark.skipIfPresent(text);
    }
    String delimiter = settings.recordDelimiter;
    reader =
        new LineReader(text, BUFFER_BYTES, delimiter == null ? null : delimiter.getBytes(UTF_8));
    if (split.start == 0) {
      readHeader();
    } else {
      // The line that holds a split's first byte belongs to the split before it.
      read(spare);
    }
  }

  private void readHeader() throws IOException {
    ByteSink header = new ByteSink(0);
    for (int count = 0; count < settings.headerLines; count++) {
      if (!read(spare)) {
        return;
      }
      spare.copyTo(header);
    }
    if (skippedLines.header == null) {
      skippedLines.header = Arrays.copyOf(header.array(), header.size());
    }
  }

  /** Stores the file's header and footer in {@code target}. Must precede {@link #next}. */
  void recordSkippedLines(SkippedLines target) {
    skippedLines = target;
  }

  private boolean read(Line line) throws IOException {
    if (position > split.end && split.end < split.fileLength) {
      return false;
    }
    int length = reader.readLine(line);
    line.endsWithCrlf = length - line.getLength() == 2;
    position += skippedBytes + length;
    skippedBytes = 0;
    return length > 0;
  }

  @Override
  public void close() throws IOException {
    (reader == null ? file : reader).close();
  }
}
