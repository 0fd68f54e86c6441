package io.dataxhive.sandbox.hive2;

import io.dataxhive.sandbox.server.EventLog;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.MetaStoreEventListener;
import org.apache.hadoop.hive.metastore.events.InsertEvent;

/** Logs the events by which replication and Impala learn of new files. */
public final class WriteListener extends MetaStoreEventListener {
  public WriteListener(Configuration conf) {
    super(conf);
  }

  @Override
  public void onInsert(InsertEvent event) {
    EventLog.add(event.getTable(), event.getFiles());
  }
}
