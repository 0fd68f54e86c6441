package com.alibaba.datax.common.element;

import java.math.BigInteger;

/** An integer of any size, held as a {@link BigInteger}. */
public class LongColumn extends Column {
  public LongColumn(BigInteger value) {
    super(value, Type.LONG, Long.BYTES);
  }
}
