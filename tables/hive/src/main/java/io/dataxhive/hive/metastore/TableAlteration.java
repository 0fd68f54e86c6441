package io.dataxhive.hive.metastore;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.formats.schema.ColumnDefinition;
import io.dataxhive.formats.schema.SchemaChange;
import io.dataxhive.formats.schema.TableSchema;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.metastore.ColumnType;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;
import org.apache.thrift.TException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Adds and widens columns as ALTER TABLE ... CASCADE would, under the lock that it would take. */
public final class TableAlteration {
  private static final Logger LOG = LoggerFactory.getLogger(TableAlteration.class);

  private final Metastore metastore;
  private final HiveTable table;
  private final TableName name;

  public TableAlteration(Metastore metastore, HiveTable table) {
    this.metastore = metastore;
    this.table = table;
    this.name = table.schema().name();
  }

  /** The table as it would be after the change. */
  public HiveTable preview(SchemaChange change) {
    return HiveTable.unconstrained(name, altered(table, change));
  }

  /** The table as it would be with {@code properties} set. */
  public HiveTable preview(Map<String, String> properties) {
    Table altered = table.definition();
    altered.getParameters().putAll(properties);
    return HiveTable.unconstrained(name, altered);
  }

  private static Table altered(HiveTable current, SchemaChange change) {
    Table altered = current.definition();
    for (ColumnDefinition column : change.widened()) {
      altered.getSd().getCols().stream()
          .filter(field -> field.getName().equals(column.name()))
          .forEach(field -> field.setType(column.hiveType()));
    }
    altered.getSd().getCols().addAll(NewTable.fields(change.added()));
    return altered;
  }

  /**
   * Works the change out anew once the lock is held, as another job may have made it meanwhile.
   *
   * @param planner computes the change for the table's current schema
   * @param properties to be set together with it
   * @return what it changed
   */
  public SchemaChange apply(
      Function<TableSchema, SchemaChange> planner,
      Map<String, String> properties,
      long lockWaitSeconds) {
    try (TransactionManager manager =
        new TransactionManager(metastore, name, lockWaitSeconds, () -> {})) {
      Optional<Transaction> lock = lock(manager);
      try {
        HiveTable current = table.reload(metastore);
        SchemaChange change = planner.apply(current.schema());
        if (!change.isEmpty()
            || !current
                .definition()
                .getParameters()
                .entrySet()
                .containsAll(properties.entrySet())) {
          Table altered = altered(current, change);
          altered.getParameters().putAll(properties);
          alter(
              altered,
              hasIncompatibleType(current.definition(), altered),
              current.schema().isTransactional() ? lock : Optional.empty());
        }
        return change;
      } finally {
        lock.ifPresent(Transaction::release);
      }
    }
  }

  private Optional<Transaction> lock(TransactionManager manager) {
    try {
      return Optional.of(Transaction.beginAlter(manager));
    } catch (LoadException e) {
      // A metastore without transactions has no tables for locks.
      if (table.schema().isTransactional() || e.kind() != LoadException.Kind.CLUSTER) {
        throw e;
      }
      LOG.warn("Altering {} without a lock. {}", name, e.getMessage());
      return Optional.empty();
    }
  }

  private static boolean hasIncompatibleType(Table current, Table altered) {
    return IntStream.range(0, current.getSd().getColsSize())
        .anyMatch(
            index ->
                !ColumnType.areColTypesCompatible(
                    current.getSd().getCols().get(index).getType(),
                    altered.getSd().getCols().get(index).getType()));
  }

  /**
   * HiveAlterHandler rejects a change such as array to string even if no file stores the column,
   * unless the session unsets this setting, as "SET metaconf:" does in HiveQL. Hive 2 has no such
   * session setting.
   */
  private void runAlter(
      IMetaStoreClient session, boolean hasIncompatibleType, Metastore.Command alter)
      throws TException {
    if (!hasIncompatibleType || metastore.isHive2()) {
      alter.on(session);
      return;
    }
    String settingName = ConfVars.DISALLOW_INCOMPATIBLE_COL_TYPE_CHANGES.getVarname();
    String previousValue = session.getMetaConf(settingName);
    session.setMetaConf(settingName, "false");
    try {
      alter.on(session);
    } finally {
      session.setMetaConf(settingName, previousValue);
    }
  }

  /** A new type drops the column's statistics, for which Hive 4 wants a write id. */
  private void alter(
      Table altered, boolean hasIncompatibleType, Optional<Transaction> transaction) {
    String action = "alter the columns of " + name;
    EnvironmentContext context = new EnvironmentContext();
    context.putToProperties("CASCADE", "true");
    context.putToProperties("DO_NOT_UPDATE_STATS", "true");
    if (transaction.isPresent()
        && metastore.capabilities().has(Capability.TRANSACTIONAL_STATISTICS)) {
      long writeId = transaction.get().takeWriteId();
      String validWriteIds = Snapshot.take(metastore, name).writeIds();
      if (metastore.tryRaw(
          Capability.TRANSACTIONAL_STATISTICS,
          action,
          client ->
              runAlter(
                  client.getConnection(),
                  hasIncompatibleType,
                  session ->
                      client.alter(
                          name,
                          Collections.singletonList(altered),
                          context,
                          writeId,
                          validWriteIds)))) {
        return;
      }
    }
    metastore.run(
        action,
        client ->
            runAlter(
                client,
                hasIncompatibleType,
                session ->
                    session.alter_table_with_environmentContext(
                        name.database(), name.table(), altered, context)));
  }
}
