package io.dataxhive.sandbox.hive4;

import java.lang.reflect.Method;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.DatabaseProduct;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.api.MetaException;

/**
 * On Derby alone, Hive 4 guards its tables of locks with a lock of the JVM. check_lock takes it
 * only once it has locked rows, and so deadlocks with a call of lock. Here it takes it first.
 */
public final class OrderedLocks extends RetryingHMSHandler {
  private final DatabaseProduct derby;

  public OrderedLocks(Configuration conf, IHMSHandler handler, boolean local) throws MetaException {
    super(conf, handler, local);
    derby = DatabaseProduct.determineDatabaseProduct(DatabaseProduct.DERBY_NAME, conf);
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (!method.getName().equals("check_lock")) {
      return super.invoke(proxy, method, arguments);
    }
    derby.lockInternal();
    try {
      return super.invoke(proxy, method, arguments);
    } finally {
      derby.unlockInternal();
    }
  }
}
