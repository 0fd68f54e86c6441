package io.dataxhive.spark;

import io.dataxhive.formats.convert.NameMatch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import scala.collection.Iterable;
import scala.collection.JavaConverters;
import scala.runtime.AbstractPartialFunction;

/**
 * Shows an INSERT with a column list a table of just those columns, so that the others get Hive's
 * default, or NULL. Spark itself would ask for every column.
 *
 * <p>It reads and copies plans by their fields, as their constructors differ between releases of
 * Spark, and the type of their lists between releases of Scala.
 */
final class ColumnListRule extends Rule<LogicalPlan> {
  /** Where InsertIntoStatement has userSpecifiedCols. */
  private static final int COLUMN_LIST = 2;

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.resolveOperatorsUp(
        new AbstractPartialFunction<LogicalPlan, LogicalPlan>() {
          @Override
          public boolean isDefinedAt(LogicalPlan node) {
            return node instanceof InsertIntoStatement
                && ((InsertIntoStatement) node).table() instanceof DataSourceV2Relation;
          }

          @Override
          public LogicalPlan apply(LogicalPlan node) {
            return narrow((InsertIntoStatement) node);
          }
        });
  }

  private static LogicalPlan narrow(InsertIntoStatement insert) {
    DataSourceV2Relation relation = (DataSourceV2Relation) insert.table();
    List<String> listed = elements(insert.productElement(COLUMN_LIST), String.class);
    if (listed.isEmpty() || !(relation.table() instanceof SparkTable)) {
      return insert;
    }
    SparkTable whole = (SparkTable) relation.table();
    SparkTable narrow = whole.withOnly(NameMatch.normalize(listed));
    if (narrow == whole) {
      return insert;
    }
    Object columns = relation.productElement(1);
    List<Attribute> kept =
        elements(columns, Attribute.class).stream()
            .filter(column -> narrow.has(column.name()))
            .collect(Collectors.toList());
    Object fewer = JavaConverters.asScalaBuffer(kept).toList();
    LogicalPlan target =
        copy(relation, field -> field == whole ? narrow : field == columns ? fewer : field);
    return copy(insert, field -> field == relation ? target : field);
  }

  private static <T> List<T> elements(Object list, Class<T> type) {
    List<T> elements = new ArrayList<>();
    JavaConverters.asJavaIterable((Iterable<?>) list).forEach(one -> elements.add(type.cast(one)));
    return elements;
  }

  private static LogicalPlan copy(LogicalPlan node, UnaryOperator<Object> change) {
    Object[] fields = new Object[node.productArity()];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = change.apply(node.productElement(i));
    }
    return node.makeCopy(fields);
  }
}
