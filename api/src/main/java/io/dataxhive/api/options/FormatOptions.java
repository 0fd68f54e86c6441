package io.dataxhive.api.options;

import java.io.Serializable;
import java.time.ZoneId;
import java.util.Optional;
import java.util.TimeZone;

/** What a job says about its files, beyond what the table's own properties say. */
public final class FormatOptions implements Serializable {
  private static final long serialVersionUID = 1L;

  private final long rollBytes;
  private final String delimiterReplacement;
  private final ZoneId zone;
  private final boolean isZoneExplicit;
  private final String parquetUtc;
  private final String codec;
  private final String delimiter;
  private final String parquetSchema;

  public FormatOptions(Options options) {
    rollBytes = Math.min(options.positive("fileSizeMB", 1024), Integer.MAX_VALUE) << 20;
    delimiterReplacement = options.exactText("replaceDelimiters");
    parquetUtc = options.text("parquetUtcTimestamp", "false");
    zone = options.timeZone().orElse(TimeZone.getDefault()).toZoneId();
    isZoneExplicit = options.timeZone().isPresent();
    codec = null;
    delimiter = null;
    parquetSchema = null;
  }

  private FormatOptions(FormatOptions rest, String codec, String delimiter, String parquetSchema) {
    this.rollBytes = rest.rollBytes;
    this.delimiterReplacement = rest.delimiterReplacement;
    this.zone = rest.zone;
    this.isZoneExplicit = rest.isZoneExplicit;
    this.parquetUtc = rest.parquetUtc;
    this.codec = codec;
    this.delimiter = delimiter;
    this.parquetSchema = parquetSchema;
  }

  /** Adds the choices for which only some writers have keys. Each may be null. */
  public FormatOptions with(String ownCodec, String ownDelimiter, String ownParquetSchema) {
    return new FormatOptions(this, ownCodec, ownDelimiter, ownParquetSchema);
  }

  /** The size at which a file ends, and the next one begins. */
  public long rollBytes() {
    return rollBytes;
  }

  public Optional<String> delimiterReplacement() {
    return Optional.ofNullable(delimiterReplacement);
  }

  /** The zone in which wall-clock times become the instants that Parquet stores. */
  public ZoneId parquetZone() {
    // Checked only here, as stock hdfswriter ignores the key in jobs for other formats.
    return Choice.of("parquetUtcTimestamp", parquetUtc, "true", "false").equals("true")
        ? ZoneId.of("UTC")
        : zone;
  }

  /** Returns the "timeZone" option, or empty if the job uses the JVM's default. */
  public Optional<ZoneId> getExplicitTimeZone() {
    return isZoneExplicit ? Optional.of(zone) : Optional.empty();
  }

  public Optional<String> codec() {
    return Optional.ofNullable(codec);
  }

  public Optional<String> delimiter() {
    return Optional.ofNullable(delimiter);
  }

  public Optional<String> parquetSchema() {
    return Optional.ofNullable(parquetSchema);
  }
}
