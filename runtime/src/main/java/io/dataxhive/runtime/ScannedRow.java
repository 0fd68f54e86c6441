package io.dataxhive.runtime;

import io.dataxhive.api.TaskContext;
import io.dataxhive.api.source.PrintedValue;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.formats.convert.SourceRowView;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A row of a scan. A nested value becomes JSON in a text column. */
final class ScannedRow extends SourceRowView implements InputRow {
  private final TaskContext task;

  ScannedRow(TaskContext task) {
    this.task = task;
  }

  @Override
  protected SourceRowView newPart() {
    return new ScannedRow(task);
  }

  @Override
  public void reportAsBad(String reason) {
    task.reportBadRow(row, reason);
  }

  @Override
  public List<String> formatValues() {
    return IntStream.range(0, width()).mapToObj(this::show).collect(Collectors.toList());
  }

  @Override
  public String show(int index) {
    return PrintedValue.of(row, index);
  }

  @Override
  public void putList(SourceRow elements) {
    if (cell.holdsText()) {
      cell.putText(PrintedValue.ofList(elements));
    } else {
      super.putList(elements);
    }
  }

  @Override
  public void putMap(SourceRow keys, SourceRow values) {
    if (cell.holdsText()) {
      cell.putText(PrintedValue.ofMap(keys, values));
    } else {
      super.putMap(keys, values);
    }
  }

  @Override
  public void putStruct(List<String> names, SourceRow fields) {
    if (cell.holdsText()) {
      cell.putText(PrintedValue.ofStruct(names, fields));
    } else {
      super.putStruct(names, fields);
    }
  }
}
