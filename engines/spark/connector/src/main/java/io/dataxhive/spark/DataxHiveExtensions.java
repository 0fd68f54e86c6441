package io.dataxhive.spark;

import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Adds the connector's rules to a session. Spark finds it in the jar, or in spark.sql.extensions.
 */
public final class DataxHiveExtensions extends AbstractFunction1<SparkSessionExtensions, BoxedUnit>
    implements SparkSessionExtensionsProvider {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    SparkVersion.requireSupported();
    extensions.injectResolutionRule(session -> new ColumnListRule());
    extensions.injectCheckRule(
        session ->
            plan -> {
              plan.foreach(
                  node -> {
                    PlanCheck.require(node);
                    SessionCaches.noteIfRead(session, node);
                    return BoxedUnit.UNIT;
                  });
              return BoxedUnit.UNIT;
            });
    return BoxedUnit.UNIT;
  }
}
