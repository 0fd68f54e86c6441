package io.dataxhive.hive.metastore;

/** Something that only some releases of Hive can do. */
public enum Capability {
  /** LockType.EXCL_WRITE: a lock that keeps out all other writers, and no reader. */
  EXCLUSIVE_WRITE_LOCK("the lock type EXCL_WRITE", Settings.OPEN_TRANSACTION_TIMEOUT),

  /** AcidUtils and the Cleaner ignore base_N_vT until transaction T has committed. */
  VISIBILITY_TRANSACTION_ID(
      "bases that are named after their transaction", Settings.OPEN_TRANSACTION_TIMEOUT),

  /** NanoTimeUtils reads Parquet timestamps before 1582 by the Julian calendar. */
  HYBRID_PARQUET_CALENDAR(
      "the Julian calendar for old Parquet timestamps", Settings.OPEN_TRANSACTION_TIMEOUT),

  /** Its readers convert old dates, refuse days that do not exist, and match ORC by position. */
  HIVE_4_READERS("Hive 4's rules for reading files", Settings.OPEN_TRANSACTION_TIMEOUT),

  /** Asked of Hive 2, which matches by position up to 2.1. The setting came with 2.2. */
  ORC_COLUMNS_BY_NAME("matching ORC columns by name", "hive.merge.cardinality.check"),

  /** Asked of Hive 3: HDP 3.1.5 has Hive 4's default, and this setting of Hive 4. */
  ORC_COLUMNS_BY_POSITION(
      "matching ORC columns by position", "metastore.metadata.transformer.class"),

  /**
   * alter_table_req: Hive answers from a transactional table's statistics, which carry a write id.
   */
  TRANSACTIONAL_STATISTICS("statistics by write id", Settings.TRANSACTIONAL_STATISTICS),

  /** add_write_notification_log: a transaction's files are announced with its commit event. */
  WRITE_NOTIFICATIONS("write notifications", Settings.TRANSACTIONAL_STATISTICS),

  /**
   * add_write_ids_to_min_history: from Hive 4.2, all that keeps the cleaner from a reader's files.
   */
  MIN_HISTORY_WRITE_ID(
      "holding the cleaner back by write id", "metastore.txn.use.minhistorywriteid"),

  /** translate_table_dryrun: the metastore reports the location that it would give a new table. */
  TABLE_TRANSLATION("dry runs of creating a table", null),

  /** create_table_req: a client says which kinds of table it can write. */
  PROCESSOR_CAPABILITIES("processor capabilities", null);

  /** An ability that has no setting of its own goes by one of a release that has it. */
  private static final class Settings {
    static final String TRANSACTIONAL_STATISTICS = "hive.txn.stats.enabled";

    static final String OPEN_TRANSACTION_TIMEOUT = "metastore.txn.opentxn.timeout";
  }

  final String description;

  /** A setting that only a metastore with this ability knows, or null if only a call can tell. */
  final String setting;

  Capability(String description, String setting) {
    this.description = description;
    this.setting = setting;
  }
}
