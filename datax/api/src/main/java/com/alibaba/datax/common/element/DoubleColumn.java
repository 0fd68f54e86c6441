package com.alibaba.datax.common.element;

import java.math.BigDecimal;
import java.util.Objects;

/** A decimal or floating-point number, held as its digits. */
public class DoubleColumn extends Column {
  public DoubleColumn(String digits) {
    super(digits, Type.DOUBLE, digits == null ? 0 : digits.length());
    if (digits != null && !digits.matches("(?i)NaN|-?Infinity")) {
      Objects.requireNonNull(new BigDecimal(digits), "parsed only to refuse what DataX refuses");
    }
  }
}
