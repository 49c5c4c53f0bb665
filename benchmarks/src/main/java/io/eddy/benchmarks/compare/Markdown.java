package io.eddy.benchmarks.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writes results as Markdown tables. */
final class Markdown {
  private Markdown() {}

  /** The rows of one table, which all have the same contenders. */
  static String table(List<Row> rows) {
    Row first = rows.getFirst();
    var titles = new ArrayList<String>();
    for (Contender contender : first.costs().keySet()) titles.add(contender.toString());
    if (first.lead().isPresent()) titles.add("Lead");
    var table = new StringBuilder(head(first.table().title, titles));
    for (Row row : rows) table.append(line(row));
    return table.toString();
  }

  static String head(String corner, List<String> titles) {
    return line(corner, titles) + "|---|" + "--:|".repeat(titles.size()) + "\n";
  }

  static String line(Row row) {
    var cells = new ArrayList<String>();
    for (double cost : row.costs().values()) cells.add(number(cost));
    row.lead().ifPresent(lead -> cells.add(lead(lead)));
    return line(row.name(), cells);
  }

  static String line(String name, List<String> cells) {
    return "| " + name + " | " + String.join(" | ", cells) + " |\n";
  }

  static String number(double value) {
    return String.format(Locale.ROOT, value < 100 ? "%.1f" : "%,.0f", value);
  }

  static String lead(double lead) {
    return String.format(Locale.ROOT, "%.2fx", lead);
  }
}
