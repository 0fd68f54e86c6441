package io.dataxhive.hive.catalog;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.api.options.CommitPace;
import io.dataxhive.api.options.KeyOptions;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.SchemaOptions;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.hive.load.HiveDestination;
import io.dataxhive.hive.load.SourceRegistry;
import io.dataxhive.hive.load.StagedLoad;
import io.dataxhive.hive.load.TableMaintenance;
import io.dataxhive.hive.load.TablePreparation;
import io.dataxhive.hive.metastore.HiveTable;
import io.dataxhive.hive.metastore.MetastorePool;
import io.dataxhive.hive.metastore.PrimaryKey;
import io.dataxhive.runtime.table.Catalog;
import io.dataxhive.runtime.table.ChangeSource;
import io.dataxhive.runtime.table.KeyedLoad;
import io.dataxhive.runtime.table.Load;
import io.dataxhive.runtime.table.TableStatus;
import io.dataxhive.runtime.table.TargetOptions;
import io.dataxhive.runtime.table.TargetTableSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The tables of a hivewriter block, which share its login and its metastore connections. */
public final class HiveCatalog implements Catalog {
  private static final Logger LOG = LoggerFactory.getLogger(HiveCatalog.class);

  /** Null unless tasks commit while they run. */
  private final CommitPace pace;

  private final BiFunction<HiveDestination, CommitPace, Load> streamingLoadFactory;
  private final SchemaOptions schema;
  private final MetastorePool pool;

  /** {@code streamingLoadFactory} is a parameter, as it needs jars that a reader does not ship. */
  public HiveCatalog(
      TargetOptions target, BiFunction<HiveDestination, CommitPace, Load> streamingLoadFactory) {
    this.streamingLoadFactory = streamingLoadFactory;
    Options options = target.getRaw();
    options.requireKnown(
        Collections.singletonList("commit"),
        TargetOptions.COMMON_NAMES,
        TableOptions.KEYS,
        KeyOptions.KEYS,
        SchemaOptions.KEYS,
        ClusterOptions.KEYS,
        CommitPace.KEYS);
    options.choice("commit", "job", "job", "streaming");
    for (String name : CommitPace.KEYS) {
      if (!target.isStreaming() && options.has(name)) {
        throw LoadException.badJob(
            "The option \"%s\" needs \"commit\": \"streaming\". Add that, or remove the option to"
                + " commit once.",
            name);
      }
    }
    // This also validates the other write modes.
    if (KeyOptions.of(options).isPresent() && target.isStreaming()) {
      throw LoadException.badJob(
          "writeMode \"%s\" needs one commit for the whole job. Remove \"commit\": \"streaming\".",
          options.text("writeMode", null));
    }
    pace = target.isStreaming() ? CommitPace.of(options) : null;
    schema = new SchemaOptions(options);
    String uris = parseTableOptions(target).metastoreUris();
    pool = new MetastorePool(new ClusterOptions(options), uris);
  }

  private static TableOptions parseTableOptions(TargetOptions options) {
    return options.getKeyOptions().isPresent()
        ? TableOptions.ofMerge(options.getRaw())
        : new TableOptions(options.getRaw());
  }

  @Override
  public boolean supportsTablePatterns() {
    return true;
  }

  @Override
  public List<String> prepareTable(TargetOptions options, TargetTableSpec spec, boolean isDryRun) {
    if (!schema.createTable() && !schema.evolveSchema() && !spec.hasSource()) {
      return Collections.emptyList();
    }
    TableOptions table = parseTableOptions(options);
    return pool.use(
        metastore -> {
          // Like the mirror's other tables, one that has no key is transactional by default.
          boolean needsAcidDefault =
              options.isKeylessMirror()
                  && schema.createTable()
                  && !schema.transactional().isPresent()
                  && !metastore.isHive2();
          SchemaOptions tableSchema =
              needsAcidDefault
                  ? new SchemaOptions(options.getRaw().with("transactional", true))
                  : schema;
          List<String> statements =
              new TablePreparation(
                      metastore, table, tableSchema, options.getKeyOptions(), spec, isDryRun)
                  .run();
          if ((options.isMirror() || options.isKeylessMirror())
              && spec.isSelectedByPattern()
              && !isDryRun) {
            new SourceRegistry(metastore).recordSource(table.name(), spec.getOrigin().get());
          }
          return statements;
        });
  }

  private HiveDestination openDestination(TargetOptions options) {
    return options.isKeylessMirror()
        ? HiveDestination.openToReplaceAll(pool, parseTableOptions(options))
        : HiveDestination.open(pool, parseTableOptions(options));
  }

  @Override
  public Load planLoad(TargetOptions options) {
    HiveDestination destination = openDestination(options);
    return pace == null
        ? new StagedLoad(destination)
        : streamingLoadFactory.apply(destination, pace);
  }

  @Override
  public KeyedLoad planKeyedLoad(TargetOptions options, ChangeSource source) {
    return openDestination(options).newMergeLoad(options.getKeyOptions().get(), source);
  }

  @Override
  public boolean hasPrimaryKey(TableName table) {
    return pool.use(
        metastore ->
            HiveTable.find(metastore, table).isPresent()
                && !PrimaryKey.of(metastore, table).isEmpty());
  }

  @Override
  public boolean containsRowsToReplace(TargetOptions options) {
    try (HiveDestination destination = openDestination(options)) {
      return destination.getMaintenance().containsRowsToReplace();
    }
  }

  @Override
  public Map<String, List<String>> listSources(TableName pattern, Set<String> skippedNames) {
    return pool.use(metastore -> new SourceRegistry(metastore).listSources(pattern, skippedNames));
  }

  @Override
  public List<TableStatus> getStatus(TargetOptions options) {
    return maintainTables(options, table -> {});
  }

  @Override
  public List<TableStatus> recover(TargetOptions options) {
    return maintainTables(options, TableMaintenance::recover);
  }

  private List<TableStatus> maintainTables(
      TargetOptions options, Consumer<TableMaintenance> action) {
    TableName pattern = options.getTableName();
    List<String> names =
        options.hasTablePattern()
            ? pool.use(metastore -> new SourceRegistry(metastore).listTables(pattern))
            : Collections.singletonList(pattern.table());
    List<TableStatus> statuses = new ArrayList<>();
    for (String name : new TreeSet<>(names)) {
      TargetOptions table = options.with("table", name).with("database", pattern.database());
      try (HiveDestination destination = openDestination(table)) {
        action.accept(destination.getMaintenance());
        statuses.add(destination.getMaintenance().getStatus());
      } catch (LoadException e) {
        if (!options.hasTablePattern()) {
          throw e;
        }
        // A pattern may also match a view, or a table that this job cannot have written.
        if (e.kind() == LoadException.Kind.BAD_JOB && !e.isRetryable()) {
          LOG.warn("Skipped {}: {}", table.getTableName(), e.getMessage());
        } else {
          statuses.add(TableStatus.ofFailure(table.getTableName().toString(), e));
        }
      }
    }
    return statuses;
  }

  @Override
  public void close() {
    pool.close();
  }
}
