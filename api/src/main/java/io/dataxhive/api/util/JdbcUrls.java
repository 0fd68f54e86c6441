package io.dataxhive.api.util;

import java.util.regex.Pattern;

/** Recognizes JDBC URLs, and keeps the secrets in them out of messages. */
public final class JdbcUrls {
  /** The pattern of a HiveServer2 URL that has no user before its host. */
  public static final String HIVE_SERVER2 = "jdbc:hive2://[^/;?#@]+([/;?#].*)?";

  private static final String SECRET_KEY = "(?is)((?:password|passwd|pwd|secret|token)\\w*\\s*=)";
  private static final Pattern SECRET = Pattern.compile(SECRET_KEY + "\\s*[^;?#&\\s]*");
  private static final Pattern SECRET_AND_REST = Pattern.compile(SECRET_KEY + ".*");

  private JdbcUrls() {}

  /** The URL without its options, any of which may be part of a secret. */
  public static String address(String url) {
    return url.replaceFirst("(?s)[;?#].*", "");
  }

  /** Whether a URL, or a list of options for one, holds a password or a token. */
  public static boolean holdsSecret(String url) {
    return SECRET.matcher(url).find() || url.matches("[^;?#]*:[^/]*@.*");
  }

  /** Hides the value of each secret option, and keeps the rest of the message. */
  static String maskSecrets(String message) {
    return SECRET.matcher(message).replaceAll("$1***");
  }

  /** Hides all from the first secret on, for a malformed URL in which its end cannot be found. */
  public static String maskFromFirstSecret(String message) {
    return SECRET_AND_REST.matcher(message).replaceAll("$1***");
  }
}
