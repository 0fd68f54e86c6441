package io.dataxhive.jdbc;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.source.TableListing;
import io.dataxhive.api.util.Credentials;
import io.dataxhive.api.util.JdbcUrls;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The options of a jdbcreader block, in its short form or in that of DataX's own readers. */
public final class SourceOptions {
  private static final List<String> KEYS =
      Arrays.asList(
          "connection",
          "jdbcUrl",
          "table",
          "querySql",
          "tables",
          "excludeTables",
          "username",
          "password",
          "passwordFile",
          "column",
          "where",
          "splitPk",
          "splitFactor",
          "session",
          "fetchSize",
          "mandatoryEncoding",
          "jdbcDriverDir",
          "timeZone",
          "incrementalColumn",
          "lookbackSeconds",
          "preSql",
          "checkSlave",
          "driverVersion",
          "dryRun");

  /** DataX's MySQL and PostgreSQL readers take these too, and do nothing with them. */
  private static final List<String> IGNORED_KEYS =
      Arrays.asList("hint", "samplePercentage", "splitMode");

  final List<String> selectList;

  /** The items of {@link #selectList}, joined by commas. */
  final String columns;

  final String where;
  final String splitPk;
  final int splitFactor;
  final int fetchSize;
  final List<String> session;
  final String driverDir;
  final List<String> preSql;
  final boolean checkSlave;

  /** Selects only which Connector/J's TLS defaults apply. It may be empty. */
  final String driverVersion;

  /** Whether the writer matches rows by their key. */
  final boolean writesByKey;

  /** Whether the block has "connection", and so follows the rules of DataX's own readers. */
  final boolean stockForm;

  /** Each of these two is null unless the job sets it. */
  final Charset mandatoryEncoding;

  final ShownZone zone;

  /** Null unless the job reads only what has changed. */
  final String incrementalColumn;

  final long lookbackSeconds;

  private final List<SourceEndpoint> endpoints = new ArrayList<>();
  private final List<String> tableItems;
  private final TablePatterns patterns;
  private final List<Shard> shards = new ArrayList<>();

  /** {@code writer} may name the zone in place of the reader. */
  public SourceOptions(Options reader, Options writer) {
    stockForm = reader.has("connection");
    reader.requireNoVariables("jdbcUrl", "table", "tables", "excludeTables");
    reader.requireNoVariablesInSql(
        isPostgres(reader)
            || reader.list("connection").stream()
                .anyMatch(
                    block -> block instanceof Map && isPostgres(new Options((Map<?, ?>) block))),
        "where",
        "querySql",
        "column",
        "splitPk",
        "session",
        "preSql");
    selectList =
        reader.texts("column").isEmpty() ? Collections.singletonList("*") : reader.texts("column");
    columns = String.join(", ", selectList);
    where = reader.text("where", "").replaceFirst("[;\\uFF1B\\s]+$", "");
    splitPk = reader.text("splitPk", null);
    splitFactor = (int) Math.min(reader.positive("splitFactor", 2), 1000);
    // Stock job files for MySQL may hold Integer.MIN_VALUE here.
    fetchSize =
        reader.text("fetchSize", "").startsWith("-")
            ? 1000
            : (int) Math.min(reader.positive("fetchSize", 1000), Integer.MAX_VALUE);
    session = reader.texts("session");
    driverDir = reader.text("jdbcDriverDir", null);
    preSql = reader.texts("preSql");
    checkSlave = reader.flag("checkSlave", false);
    driverVersion = reader.text("driverVersion", "");
    writesByKey = String.valueOf(writer.raw("writeMode")).trim().matches("(?i)upsert|mirror");
    mandatoryEncoding = charset(reader.text("mandatoryEncoding", null));
    zone =
        (reader.has("timeZone") ? reader : writer)
            .timeZone()
            .map(named -> new ShownZone(named.toZoneId()))
            .orElse(null);
    incrementalColumn = incrementalColumn(reader);
    lookbackSeconds = reader.count("lookbackSeconds", 600);
    patterns = new TablePatterns(reader.texts("tables"), reader.texts("excludeTables"));
    tableItems = reader.texts("tables");
    if (stockForm) {
      readConnections(reader);
    } else {
      reader.requireKnown(KEYS, IGNORED_KEYS);
      readShortForm(reader);
    }
  }

  /** Keys that a block in the stock form holds in vain. DataX's own readers pass over them. */
  public static List<String> warnings(Options reader) {
    List<String> known = new ArrayList<>(KEYS);
    known.addAll(IGNORED_KEYS);
    return reader.unknownKeys(known);
  }

  private String incrementalColumn(Options reader) {
    reader.requireNoVariables("incrementalColumn");
    if (!reader.has("incrementalColumn")) {
      if (reader.has("lookbackSeconds")) {
        throw LoadException.badJob(
            "The key \"lookbackSeconds\" needs \"incrementalColumn\". Add that, or remove the"
                + " key.");
      }
      return null;
    }
    if (!writesByKey) {
      throw LoadException.badJob(
          "The key \"incrementalColumn\" needs hivewriter with the writeMode upsert or mirror, as"
              + " it reads some rows again. Use one of those, or remove the key.");
    }
    return QualifiedName.unquote(reader.text("incrementalColumn", null), UnaryOperator.identity());
  }

  private static boolean isPostgres(Options block) {
    return block.texts("jdbcUrl").stream().anyMatch(url -> url.startsWith(PostgresDatabase.SCHEME));
  }

  private static Charset charset(String name) {
    try {
      return name == null ? null : Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw LoadException.badJob(
          "The key \"mandatoryEncoding\" is \"%s\". Give an encoding such as GBK or UTF-8.", name);
    }
  }

  private void readConnections(Options reader) {
    if (reader.has("jdbcUrl") || !patterns.isEmpty()) {
      throw LoadException.badJob(
          "The key \"connection\" cannot be combined with \"jdbcUrl\" or \"tables\" beside it. Keep"
              + " one form.");
    }
    for (Object block : reader.list("connection")) {
      if (!(block instanceof Map)) {
        throw LoadException.badJob(
            "Each item of \"connection\" must be an object with \"jdbcUrl\", and \"table\" or"
                + " \"querySql\".");
      }
      Options connection = new Options((Map<?, ?>) block);
      connection.requireNoVariablesInSql(isPostgres(connection), "table", "querySql");
      boolean hasLogin =
          Stream.of("username", "password", "passwordFile").anyMatch(connection::has);
      addShards(connection, addEndpoint(connection, hasLogin ? connection : reader));
    }
    if (shards.isEmpty()) {
      throw LoadException.badJob("The key \"connection\" is empty. Name a database and a table.");
    }
  }

  private void readShortForm(Options reader) {
    SourceEndpoint endpoint = addEndpoint(reader, reader);
    if (patterns.isEmpty()) {
      if (!reader.texts("excludeTables").isEmpty()) {
        throw LoadException.badJob("The key \"excludeTables\" needs \"tables\". Add that.");
      }
      addShards(reader, endpoint);
    } else {
      refuseBeside(reader, "tables", "table", "querySql", "splitPk");
    }
    if (!reader.texts("querySql").isEmpty()) {
      refuseBeside(reader, "querySql", "where", "splitPk", "column");
    }
  }

  private static void refuseBeside(Options reader, String key, String... others) {
    for (String other : others) {
      if (!reader.texts(other).isEmpty() && !reader.texts(other).toString().equals("[*]")) {
        throw LoadException.badJob(
            "The key \"%s\" cannot be combined with \"%s\". Remove one of them.", key, other);
      }
    }
  }

  private void addShards(Options block, SourceEndpoint endpoint) {
    List<String> tables = block.texts("table");
    List<String> queries = block.texts("querySql");
    if (tables.isEmpty() == queries.isEmpty()) {
      throw LoadException.badJob(
          "The reader needs exactly one of the keys \"table\", \"querySql\" and \"tables\".");
    }
    queries.forEach(query -> shards.add(Shard.ofQuery(endpoint, query)));
    for (String table : tables) {
      Shard.expand(table).forEach(name -> shards.add(Shard.ofTable(endpoint, name)));
    }
  }

  private SourceEndpoint addEndpoint(Options block, Options login) {
    List<String> addresses = block.texts("jdbcUrl");
    if (addresses.isEmpty()) {
      throw LoadException.badJob(
          "The reader's key \"jdbcUrl\" is missing. Set it, for example to"
              + " \"jdbc:mysql://host:3306/shop\".");
    }
    addresses.forEach(url -> SourceChannel.requireUsable(url, driverDir != null));
    for (String url : addresses) {
      // A URL's options may contain secrets, in which a $ is no variable.
      block.with("jdbcUrl", JdbcUrls.address(url)).requireNoVariablesInSql("jdbcUrl");
    }
    SourceEndpoint endpoint =
        new SourceEndpoint(
            addresses,
            new Credentials(login.requiredText("username", "etl"), login.password().orElse("")));
    endpoints.add(endpoint);
    return endpoint;
  }

  /** Whether "tables" contains {@code table} itself, and not only a pattern that matches it. */
  boolean isNamedInTables(String table) {
    return tableItems.stream()
        .flatMap(item -> Stream.concat(Stream.of(item), Stream.of(item.split(","))))
        .anyMatch(item -> item.trim().equalsIgnoreCase(table));
  }

  /** Throws unless each source has a server that passes "preSql" and "checkSlave". */
  public void checkReplicas() {
    if (checkSlave || !preSql.isEmpty()) {
      endpoints.forEach(endpoint -> endpoint.connect(this).close());
    }
  }

  /** Whether each source table goes to a table of its own. */
  public boolean hasTablePatterns() {
    return !patterns.isEmpty();
  }

  /** For a job with patterns: lists the tables of the source. */
  TableListing listTables(ChannelPool pool) {
    SourceChannel channel = pool.borrow();
    try {
      return new JdbcTableListing(
          patterns,
          channel.connect(endpoints.get(0)),
          name ->
              new JdbcTable(
                  this, Collections.singletonList(Shard.ofTable(endpoints.get(0), name)), pool),
          () -> pool.release(channel));
    } catch (RuntimeException e) {
      pool.release(channel);
      throw e;
    }
  }

  /** For a job without patterns. */
  public List<Shard> shards() {
    return Collections.unmodifiableList(shards);
  }

  /** Whether several channels may share one table. */
  public boolean splitsTables() {
    return (!stockForm || splitPk != null)
        && shards.stream().allMatch(shard -> shard.query == null);
  }

  /** Such as the password of a key store, which has no other place. */
  public boolean hasSecretInUrl() {
    return endpoints.stream()
        .flatMap(endpoint -> endpoint.urls.stream())
        .anyMatch(JdbcUrls::holdsSecret);
  }

  public boolean namesZone() {
    return zone != null;
  }
}
