package com.alibaba.datax.common.plugin;

import com.alibaba.datax.common.element.Record;

/** Takes the records that a task could not handle. */
public abstract class TaskPluginCollector {
  public abstract void collectDirtyRecord(Record record, Throwable cause, String message);
}
