package io.dataxhive.formats.text;

/**
 * The header and footer lines that a rewrite copies into its new files. Each comes from the first
 * rewritten file that has it, with line terminators, and is null until then.
 */
public final class SkippedLines {
  volatile byte[] header;
  volatile byte[] footer;
}
