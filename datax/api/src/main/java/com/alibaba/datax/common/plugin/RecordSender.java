package com.alibaba.datax.common.plugin;

import com.alibaba.datax.common.element.Record;

/** The reader's end of a channel. */
public interface RecordSender {
  Record createRecord();

  void sendToWriter(Record record);

  void flush();
}
