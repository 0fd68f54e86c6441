package io.dataxhive.hive.metastore;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.api.util.Background;
import io.dataxhive.formats.schema.ColumnDefinition;
import io.dataxhive.formats.schema.FileType;
import io.dataxhive.formats.schema.HiddenDirectories;
import io.dataxhive.formats.schema.TableDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** Creates a table as Hive's CREATE TABLE would. Another job may be doing the same. */
public final class NewTable {
  private static final int ATTEMPTS = 3;
  private static final long PAUSE_MILLIS = 200;

  private final Metastore metastore;
  private final TableName name;
  private final Table table = new Table();

  public NewTable(Metastore metastore, TableDefinition definition) {
    this.metastore = metastore;
    this.name = definition.name();
    FileType type = definition.fileType();
    StorageDescriptor storage = new StorageDescriptor();
    storage.setCols(fields(definition.columns()));
    storage.setInputFormat(type.inputFormat());
    storage.setOutputFormat(type.outputFormat());
    storage.setSerdeInfo(new SerDeInfo(null, type.serde(), definition.serdeProperties()));
    storage.setNumBuckets(-1);
    storage.setBucketCols(new ArrayList<>());
    storage.setSortCols(new ArrayList<>());
    storage.setParameters(new HashMap<>());
    table.setCatName(metastore.catalog());
    table.setDbName(name.database());
    table.setTableName(name.table());
    table.setOwner(metastore.userName());
    table.setSd(storage);
    table.setPartitionKeys(fields(definition.partitionColumns()));
    table.setTableType(definition.isExternal() ? "EXTERNAL_TABLE" : "MANAGED_TABLE");
    table.setParameters(new HashMap<>(definition.properties()));
    if (isTransactional() && metastore.isHive2()) {
      throw SupportedReleases.noNewTransactionalTable(name);
    }
  }

  private boolean isTransactional() {
    return Boolean.parseBoolean(table.getParameters().get("transactional"));
  }

  static List<FieldSchema> fields(List<ColumnDefinition> columns) {
    return columns.stream()
        .map(
            column ->
                new FieldSchema(
                    column.name(),
                    column.hiveType(),
                    column.comment().isEmpty() ? null : column.comment()))
        .collect(Collectors.toList());
  }

  /** The table as it would be, but for its location. */
  public HiveTable preview() {
    Table preview = table.deepCopy();
    preview.getSd().setLocation("/");
    return HiveTable.unconstrained(name, preview);
  }

  /**
   * Replaces a default location that Hive would skip; see {@link HiddenDirectories}. The database
   * must exist.
   *
   * @return the new location, or empty if the table keeps its default
   */
  public Optional<String> assignVisibleLocation() {
    boolean hidesDatabase = isTransactional() && HiddenDirectories.isHidden(name.database());
    if (!hidesDatabase && !HiddenDirectories.isHidden(name.table())) {
      return Optional.empty();
    }
    Path parent = getDefaultParentDirectory();
    if (hidesDatabase && HiddenDirectories.isHidden(parent.getName())) {
      parent = new Path(parent.getParent(), "database-" + parent.getName());
    }
    // A renamed table may keep this directory, so a later table of its name needs another.
    String directoryName = "table-" + name.table().replaceAll("\\W", "_") + "-" + UUID.randomUUID();
    table.getSd().setLocation(new Path(parent, directoryName).toString());
    return Optional.of(table.getSd().getLocation());
  }

  /** Hive 4 has one directory for a database's transactional tables, and one for the others. */
  private Path getDefaultParentDirectory() {
    String action = "look up the default location of " + name;
    Table translated = new Table();
    if (metastore.tryRaw(
            Capability.TABLE_TRANSLATION,
            action,
            client -> client.translateTable(table, translated))
        && translated.getSd().isSetLocation()) {
      return new Path(translated.getSd().getLocation()).getParent();
    }
    return new Path(
        metastore.call(action, client -> client.getDatabase(name.database())).getLocationUri());
  }

  /** Returns false if another job was quicker. */
  public boolean create() {
    String action = "create table " + name;
    return unlessBeaten(
        () -> {
          if (!isTransactional()
              || !metastore.tryRaw(
                  Capability.PROCESSOR_CAPABILITIES,
                  action,
                  client -> client.createTransactional(table))) {
            metastore.run(action, client -> client.createTable(table));
          }
        },
        () -> HiveTable.find(metastore, name).isPresent());
  }

  public boolean hasDatabase() {
    return metastore.call(
        "look for the database " + name.database(),
        client -> {
          try {
            return client.getDatabase(name.database()) != null;
          } catch (NoSuchObjectException e) {
            return false;
          }
        });
  }

  /** Returns false if another job was quicker. */
  public boolean createDatabase() {
    Database database = new Database();
    database.setName(name.database());
    database.setCatalogName(metastore.catalog());
    database.setOwnerName(metastore.userName());
    database.setOwnerType(PrincipalType.USER);
    return unlessBeaten(
        () ->
            metastore.run(
                "create the database " + name.database(),
                client -> client.createDatabase(database)),
        this::hasDatabase);
  }

  /** The loser of a race may get any error, and may get it before the winner has committed. */
  private static boolean unlessBeaten(Runnable create, BooleanSupplier exists) {
    for (int attempt = 1; ; attempt++) {
      try {
        create.run();
        return true;
      } catch (LoadException e) {
        if (e.getCause() instanceof AlreadyExistsException || exists.getAsBoolean()) {
          return false;
        }
        if (attempt == ATTEMPTS) {
          throw e;
        }
        Background.pause(PAUSE_MILLIS, "wait for the metastore");
      }
    }
  }
}
