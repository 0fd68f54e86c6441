package io.dataxhive.hive.metastore;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;

/** Words the refusals of what a release of Hive cannot do, each with the releases that can. */
public final class SupportedReleases {
  private static final String ALL =
      "The supported releases are Hive 2.1, 2.3, 3.1, 4.0, 4.1 and 4.2";

  private SupportedReleases() {}

  static LoadException tooOld(String address) {
    return LoadException.badJob(
        "The metastore at %s is older than Hive 2.1. %s. For an older one, use hdfswriter, which"
            + " needs no metastore.",
        address, ALL);
  }

  static LoadException missingCall(String action, String reply) {
    return LoadException.badJob(
        "The metastore lacks a call that is needed to %s (%s). %s. For any other, use hdfswriter,"
            + " which needs no metastore.",
        action, reply, ALL);
  }

  static LoadException noCatalogs(String catalog) {
    return LoadException.badJob(
        "The metastore is of Hive 2, which has no catalogs, but metastore.catalog.default names"
            + " \"%s\". Remove that setting.",
        catalog);
  }

  /** Its directories are named after transactions, and not after write ids. */
  public static LoadException oldTransactionalTable(TableName name) {
    return LoadException.badJob(
        "%s is a transactional table of Hive 2, whose files differ from those of Hive 3 and later."
            + " Use a table that is not transactional, and copy the rows between the two with"
            + " INSERT in Hive.",
        name);
  }

  static LoadException noNewTransactionalTable(TableName name) {
    return LoadException.badJob(
        "%s cannot be created as a transactional table, which needs Hive 3 or later. Remove"
            + " \"transactional\".",
        name);
  }
}
