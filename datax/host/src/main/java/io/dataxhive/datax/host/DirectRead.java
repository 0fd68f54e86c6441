package io.dataxhive.datax.host;

/**
 * How one of our readers and one of our writers agree that the writer runs the reader's scan
 * itself, so that rows go from the source into column batches and never become records. The two
 * have separate class loaders, so they agree through the settings that DataX shows to both tasks.
 */
public final class DirectRead {
  public static final String JDBCREADER = "jdbcreader";
  public static final String HIVEREADER = "hivereader";

  /** Our writers set this in their tasks' settings. No job file does. */
  public static final String KEY = "runsReadersScan";

  private DirectRead() {}

  public static boolean isOwnReader(String name) {
    return JDBCREADER.equals(name) || HIVEREADER.equals(name);
  }

  /** The writer does not agree if the job has a transformer, which needs records. */
  public static boolean isAgreed(TaskHost task) {
    return task.writerTaskHas(KEY);
  }
}
