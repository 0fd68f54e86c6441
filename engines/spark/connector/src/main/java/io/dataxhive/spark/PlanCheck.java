package io.dataxhive.spark;

import io.dataxhive.api.LoadException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;
import org.apache.spark.sql.catalyst.plans.logical.TableSpecBase;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTablePlan;
import org.apache.spark.sql.execution.command.DataWritingCommand;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import scala.Option;
import scala.collection.JavaConverters;

/**
 * Refuses harmful statements that only their plan gives away, as Spark's connector API hides it.
 */
final class PlanCheck {
  private PlanCheck() {}

  static void require(LogicalPlan plan) {
    if (plan instanceof OverwriteByExpression) {
      requireWholePartition((OverwriteByExpression) plan);
    } else if (plan instanceof DataWritingCommand
        || plan instanceof V2CreateTablePlan
        || isStoredTable(plan) && SaveAsTable.isAnalyzingWhatItWillDrop()) {
      // By its fields, as InsertIntoHiveTable is in a jar that Spark need not have.
      JavaConverters.asJavaIterator(plan.productIterator())
          .forEachRemaining(PlanCheck::refuseBypass);
    }
  }

  private static boolean isStoredTable(LogicalPlan plan) {
    return plan instanceof HiveTableRelation || plan instanceof LogicalRelation;
  }

  private static void refuseBypass(Object field) {
    if (field instanceof Option && ((Option<?>) field).isDefined()) {
      refuseBypass(((Option<?>) field).get());
    } else if (field instanceof CatalogTable && isTransactional((CatalogTable) field)) {
      throw LoadException.badJob(
          "%s is a transactional table, which Spark's own writer would corrupt or drop. Write it"
              + " with format(\"datax-hive\") and save(), or name it through a DataxHiveCatalog, as"
              + " in hive.DATABASE.TABLE.",
          ((CatalogTable) field).qualifiedName());
    } else if (field instanceof TableSpecBase
        && ((TableSpecBase) field).provider().exists(DataxHiveSource::isNamedBy)) {
      throw LoadException.badJob(
          "The format datax-hive creates and replaces no tables. Create the table in Hive, and use"
              + " option(\"table\", ...) and save().");
    }
  }

  private static boolean isTransactional(CatalogTable table) {
    return table.properties().get("transactional").exists(Boolean::parseBoolean);
  }

  /** V2Writes hands a condition such as "true" to the connector as it does INSERT OVERWRITE. */
  private static void requireWholePartition(OverwriteByExpression overwrite) {
    if (!(overwrite.table() instanceof DataSourceV2Relation)) {
      return;
    }
    DataSourceV2Relation relation = (DataSourceV2Relation) overwrite.table();
    Expression condition = overwrite.deleteExpr();
    // The condition that ResolveInsertInto makes of a PARTITION clause has the statement's origin.
    boolean replaceWhere = !condition.origin().equals(overwrite.origin());
    boolean writeTo = overwrite.isByName() && overwrite.origin().startIndex().isEmpty();
    if (relation.table() instanceof SparkTable
        && relation.catalog().isDefined()
        && (replaceWhere || writeTo)) {
      List<String> named = new ArrayList<>();
      for (Attribute column : JavaConverters.asJavaIterable(condition.references())) {
        named.add(column.name());
      }
      ((SparkTable) relation.table()).requireAllKeysIn(named);
    }
  }
}
