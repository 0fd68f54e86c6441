package com.alibaba.datax.common.spi;

/** Names a kind of failure. */
public interface ErrorCode {
  String getCode();

  String getDescription();
}
