package io.dataxhive.formats.convert;

/** Says why one value does not fit. It has no stack trace, as a job may meet millions. */
public final class BadValueException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Whether the source could not deliver the value, so that nothing is known about it. */
  final boolean isUnreadable;

  public BadValueException(String reason) {
    this(reason, false);
  }

  BadValueException(String reason, boolean isUnreadable) {
    super(reason, null, false, false);
    this.isUnreadable = isUnreadable;
  }
}
