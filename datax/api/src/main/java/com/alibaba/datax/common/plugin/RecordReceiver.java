package com.alibaba.datax.common.plugin;

import com.alibaba.datax.common.element.Record;

/** The writer's end of a channel. */
public interface RecordReceiver {
  /** Returns null after the last record, and never returns if the reader has failed. */
  Record getFromReader();
}
