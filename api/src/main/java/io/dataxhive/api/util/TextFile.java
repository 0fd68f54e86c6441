package io.dataxhive.api.util;

import static io.dataxhive.api.LoadException.badJob;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Scanner;

/** Reads text that a user saved, with or without a byte order mark. */
public final class TextFile {
  private TextFile() {}

  public static String read(InputStream stream) {
    try (Scanner all = new Scanner(stream, "UTF-8").useDelimiter("\\A")) {
      return all.hasNext() ? all.next() : "";
    }
  }

  /**
   * Reads UTF-8. Other bytes do no harm in a comment, so they pass here, and the caller checks the
   * text that it uses with {@link #hasUndecodedBytes}.
   *
   * @param kind what the file is, such as "query file"
   */
  public static String read(Path file, String kind) {
    String text;
    try {
      text = new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw badJob("Could not read the %s %s. Check the path and its permissions.", kind, file);
    }
    if (text.contains("\0")) {
      throw badJob("The %s %s is not UTF-8 text; it may be UTF-16. Save it as UTF-8.", kind, file);
    }
    return withoutByteOrderMark(text);
  }

  /** Whether this part of a file held bytes that are not UTF-8. */
  public static boolean hasUndecodedBytes(String text) {
    return text.contains("\uFFFD");
  }

  /** Unicode as editors save it, or else the Latin-1 in which java.util.Properties reads bytes. */
  public static String decodeUnicodeOrLatin1(byte[] content) {
    String latin = new String(content, ISO_8859_1);
    if (latin.startsWith("\u00ff\u00fe") || latin.startsWith("\u00fe\u00ff")) {
      return new String(content, UTF_16);
    }
    try {
      return withoutByteOrderMark(UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString());
    } catch (CharacterCodingException e) {
      return latin;
    }
  }

  private static String withoutByteOrderMark(String text) {
    return text.replaceFirst("^\uFEFF", "");
  }
}
