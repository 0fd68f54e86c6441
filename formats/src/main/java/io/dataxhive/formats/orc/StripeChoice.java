package io.dataxhive.formats.orc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.formats.codec.RangeTest;
import io.dataxhive.formats.codec.VectorCast;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.IntegerColumnStatistics;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.StringColumnStatistics;
import org.apache.orc.StripeInformation;
import org.apache.orc.StripeStatistics;
import org.apache.orc.TypeDescription;

/** Picks the stripes of a file whose statistics leave room for the values that a reader wants. */
final class StripeChoice {
  private StripeChoice() {}

  /** {@code stored} is the file's column, or null if it has none, and {@code read} the table's. */
  static List<StripeInformation> of(
      Reader file, TypeDescription stored, TypeDescription read, RangeTest test)
      throws IOException {
    List<StripeInformation> stripes = file.getStripes();
    if (stored == null
        || !VectorCast.keepsOrder(stored, read)
        || !file.getWriterVersion().includes(OrcFile.WriterVersion.HIVE_8732)) {
      return stripes;
    }
    List<StripeStatistics> statistics = file.getStripeStatistics();
    return statistics.size() != stripes.size()
        ? stripes
        : IntStream.range(0, stripes.size())
            .filter(i -> mayHold(statistics.get(i).getColumnStatistics()[stored.getId()], test))
            .mapToObj(stripes::get)
            .collect(Collectors.toList());
  }

  private static boolean mayHold(ColumnStatistics column, RangeTest test) {
    if (column.getNumberOfValues() == 0) {
      return true;
    }
    if (column instanceof IntegerColumnStatistics) {
      IntegerColumnStatistics numbers = (IntegerColumnStatistics) column;
      return test.mayHold(numbers.getMinimum(), numbers.getMaximum());
    }
    if (!(column instanceof StringColumnStatistics)) {
      return true;
    }
    String least = ((StringColumnStatistics) column).getMinimum();
    String greatest = ((StringColumnStatistics) column).getMaximum();
    return !isExact(least)
        || !isExact(greatest)
        || test.mayHold(least.getBytes(UTF_8), greatest.getBytes(UTF_8));
  }

  /** The library drops a long bound, and replaces bytes that are not UTF-8. */
  private static boolean isExact(String bound) {
    return bound != null && bound.indexOf('\uFFFD') < 0;
  }
}
