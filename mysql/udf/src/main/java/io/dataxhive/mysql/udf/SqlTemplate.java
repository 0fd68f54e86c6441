package io.dataxhive.mysql.udf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collections;
import java.util.List;
import org.mariadb.jdbc.client.ServerVersion;
import org.mariadb.jdbc.util.ClientParser;

/** A statement with placeholders, as the driver reads it. */
final class SqlTemplate {
  private final ClientParser parsed;

  SqlTemplate(String sql) {
    parsed = ClientParser.rewritableParts(sql, false);
  }

  String text() {
    return parsed.getSql();
  }

  int placeholders() {
    return parsed.getParamCount();
  }

  boolean holdsSeveralStatements() {
    return parsed.isMultiQuery();
  }

  /** Whether this is an INSERT with all its placeholders in VALUES. */
  boolean takesManyRows() {
    List<Integer> brackets = parsed.getValuesBracketPositions();
    return brackets != null
        && placeholders() > 0
        && parsed.getParamPositions().get(0) > brackets.get(0);
  }

  /** Whether this is an INSERT with placeholders in ON DUPLICATE KEY UPDATE, for bulk commands. */
  boolean takesBulk() {
    return parsed.isInsertDuplicate()
        && !takesManyRows()
        && text().matches("(?is)insert\\b(?!.*\\bselect\\b).*");
  }

  /**
   * The statement in the form for which a connection in bulk mode sends a batch as one command. The
   * driver would not, for an upsert that it recognises, as it then cannot count each row.
   */
  String forBulk(ServerVersion server) {
    // Before these versions, a trigger may run for the first row of a bulk command only.
    boolean safe =
        server.isMariaDBServer()
            && (server.versionFixedMajorMinorGreaterOrEqual(10, 11, 11)
                || server.versionGreaterOrEqual(11, 4, 5));
    return safe ? "/**/" + text() : text();
  }

  /**
   * The INSERT with its VALUES repeated. The driver's rewriteBatchedStatements is not used, as it
   * drops what follows the last placeholder of the last row.
   */
  String forRows(int rows) {
    byte[] sql = parsed.getQuery();
    int start = parsed.getValuesBracketPositions().get(0);
    int end = parsed.getValuesBracketPositions().get(1) + 1;
    return new String(sql, 0, start, UTF_8)
        + String.join(",", Collections.nCopies(rows, new String(sql, start, end - start, UTF_8)))
        + new String(sql, end, sql.length - end, UTF_8);
  }
}
