package io.dataxhive.jdbc;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.Choice;
import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a URL for MySQL's Connector/J into one for the bundled MariaDB driver. */
final class MysqlUrl {
  private static final Pattern URL =
      Pattern.compile("(?s)jdbc:(mysql|mariadb):((?:\\w+:)?//[^?]*)(?:\\?(.*))?");

  /** These concern writing, or decoding that the reader does itself. */
  private static final Set<String> NEEDLESS =
      names(
          "useUnicode characterEncoding characterSetResults serverTimezone connectionTimeZone"
              + " useTimezone useLegacyDatetimeCode useJDBCCompliantTimezoneShift"
              + " zeroDateTimeBehavior tinyInt1isBit yearIsDateType transformedBitIsBoolean"
              + " rewriteBatchedStatements autoReconnect autoReconnectForPools maxReconnects"
              + " initialTimeout failOverReadOnly useCursorFetch defaultFetchSize allowMultiQueries"
              + " useServerPrepStmts cachePrepStmts prepStmtCacheSize prepStmtCacheSqlLimit"
              + " useAffectedRows nullCatalogMeansCurrent useInformationSchema noDatetimeStringSync"
              + " useOldAliasMetadataBehavior jdbcCompliantTruncation netTimeoutForStreamingResults"
              + " allowLoadLocalInfile allowUrlInLocalInfile autoDeserialize maxAllowedPacket"
              + " allowLoadLocalInfileInPath nullNamePatternMatchesAll nullDatabaseMeansCurrent"
              + " useLocalSessionState useLocalTransactionState cacheServerConfiguration"
              + " cacheResultSetMetadata cacheCallableStmts elideSetAutoCommits maintainTimeStats"
              + " noTimezoneConversionForTimeType noTimezoneConversionForDateType preserveInstants"
              + " sendFractionalSeconds treatUtilDateAsTimestamp useGmtMillisForDatetimes"
              + " useSSPSCompatibleTimezoneShift emptyStringsConvertToZero interactiveClient"
              + " pinGlobalTxToPhysicalConnection tcpNoDelay tcpRcvBuf tcpSndBuf"
              + " secondsBeforeRetryMaster queriesBeforeRetryMaster user");

  /** MariaDB's driver takes these as they are. */
  private static final Set<String> SHARED =
      names(
          "connectTimeout socketTimeout tcpKeepAlive useCompression sessionVariables"
              + " allowPublicKeyRetrieval serverRsaPublicKeyFile connectionCollation"
              + " connectionAttributes serverSslCert enabledSslProtocolSuites"
              + " enabledSslCipherSuites keyStore keyStorePassword keyStoreType trustStore"
              + " trustStorePassword trustStoreType");

  private static final Map<String, String> RENAMED = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private static final Map<String, String> SSL_MODES = new HashMap<>();

  static {
    RENAMED.put("enabledTLSProtocols", "enabledSslProtocolSuites");
    RENAMED.put("tlsVersions", "enabledSslProtocolSuites");
    RENAMED.put("trustCertificateKeyStoreUrl", "trustStore");
    RENAMED.put("trustCertificateKeyStorePassword", "trustStorePassword");
    RENAMED.put("trustCertificateKeyStoreType", "trustStoreType");
    RENAMED.put("clientCertificateKeyStoreUrl", "keyStore");
    RENAMED.put("clientCertificateKeyStorePassword", "keyStorePassword");
    RENAMED.put("clientCertificateKeyStoreType", "keyStoreType");
    Stream.of("disable", "trust", "verify-ca", "verify-full")
        .forEach(own -> SSL_MODES.put(own, own));
    SSL_MODES.put("disabled", "disable");
    SSL_MODES.put("preferred", "trust");
    SSL_MODES.put("required", "trust");
    SSL_MODES.put("verify_ca", "verify-ca");
    SSL_MODES.put("verify_identity", "verify-full");
  }

  /** Without options. */
  final String address;

  final Properties properties = new Properties();

  /** In the terms of MariaDB's driver. */
  final String sslMode;

  /** Whether a server that offers no TLS may be used without it. */
  final boolean allowsPlaintext;

  private MysqlUrl(Matcher url, String driverVersion) {
    boolean isMariaDbUrl = url.group(1).equals("mariadb");
    address = "jdbc:mariadb:" + url.group(2);
    Map<String, String> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String option : Objects.toString(url.group(3), "").split("&(amp;)?")) {
      String[] parts = option.split("=", 2);
      String value = parts.length == 1 ? "" : parts[1].trim();
      if (!parts[0].trim().isEmpty() && !value.isEmpty()) {
        given.put(parts[0].trim(), isMariaDbUrl ? value : decodeValue(value));
      }
    }
    String explicitMode = given.remove("sslMode");
    Boolean useSsl = takeFlag(given, "useSSL");
    boolean requireSsl = Boolean.TRUE.equals(takeFlag(given, "requireSSL"));
    Boolean verify = takeFlag(given, "verifyServerCertificate");
    if (explicitMode != null) {
      sslMode = translateSslMode(explicitMode);
      allowsPlaintext = explicitMode.equalsIgnoreCase("preferred");
    } else if (Boolean.FALSE.equals(useSsl) && !requireSsl) {
      sslMode = "disable";
      allowsPlaintext = true;
    } else {
      boolean enablesSsl = Boolean.TRUE.equals(useSsl);
      if (verify != null) {
        sslMode = verify ? "verify-ca" : "trust";
      } else if (isMariaDbUrl) {
        sslMode = enablesSsl || requireSsl ? "verify-full" : "trust";
      } else {
        // With useSSL=true, Connector/J 5.1 verifies the certificate by default; 8 and 9 do not.
        sslMode = enablesSsl && !driverVersion.matches("[89](\\..*)?") ? "verify-ca" : "trust";
      }
      allowsPlaintext =
          !requireSsl && !Boolean.TRUE.equals(verify) && !(isMariaDbUrl && enablesSsl);
    }
    given.forEach(this::carryOver);
  }

  /** Connector/J decodes percent-encoded values. A malformed escape is taken literally. */
  private static String decodeValue(String value) {
    try {
      return URLDecoder.decode(value, "UTF-8");
    } catch (UnsupportedEncodingException | IllegalArgumentException e) {
      return value;
    }
  }

  private static Set<String> names(String list) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.addAll(Arrays.asList(list.split(" ")));
    return names;
  }

  static boolean accepts(String url) {
    return URL.matcher(url).matches();
  }

  /** {@code driverVersion} is the Connector/J version whose defaults apply; empty means 5.1. */
  static MysqlUrl translate(String url, String driverVersion) {
    Matcher parts = URL.matcher(url);
    if (!parts.matches()) {
      throw new IllegalArgumentException("not a MySQL URL");
    }
    return new MysqlUrl(parts, driverVersion);
  }

  private static String translateSslMode(String mode) {
    String translated = SSL_MODES.get(mode.toLowerCase(Locale.ROOT));
    if (translated == null) {
      throw LoadException.badJob(
          "The option sslMode in \"jdbcUrl\" is \"%s\". Set it to DISABLED, PREFERRED, REQUIRED,"
              + " VERIFY_CA or VERIFY_IDENTITY.",
          mode);
    }
    return translated;
  }

  private static Boolean takeFlag(Map<String, String> given, String name) {
    String value = given.remove(name);
    return value == null
        ? null
        : Choice.of(name, value, "true", "false", "yes", "no").matches("true|yes");
  }

  private void carryOver(String name, String value) {
    if (RENAMED.containsKey(name) || SHARED.contains(name)) {
      properties.setProperty(RENAMED.getOrDefault(name, name), value);
    } else if (!NEEDLESS.contains(name)) {
      throw LoadException.badJob(
          "The option %s in \"jdbcUrl\" has no counterpart in the bundled driver. Remove it, or put"
              + " MySQL's own driver in a folder and name that in \"jdbcDriverDir\".",
          name);
    }
  }
}
