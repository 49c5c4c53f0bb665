package io.eddy.benchmarks.compare;

import java.util.List;
import java.util.Locale;

/** An SVG bar chart of leads. It has no background, and mid tones that read on white and black. */
final class LeadChart {
  private static final String INK = "#757d88";
  private static final String AHEAD = "#2f81f7";
  private static final String BEHIND = "#d9730d";
  private static final int WIDTH = 720;
  private static final int BARS_LEFT = 260;
  private static final int BARS_WIDTH = 440;
  private static final int BARS_TOP = 76;
  private static final int ROW_HEIGHT = 26;

  private final StringBuilder svg = new StringBuilder();

  private LeadChart() {}

  /** Every row must have a lead. */
  static String draw(List<Row> rows) {
    var chart = new LeadChart();
    int bottom = BARS_TOP + rows.size() * ROW_HEIGHT;
    double longest =
        rows.stream().mapToDouble(row -> row.lead().orElseThrow()).reduce(2, Math::max);
    double unit = BARS_WIDTH / longest;
    chart.add(
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d"
         role="img" font-family="system-ui, sans-serif" font-size="14" fill="%3$s">
        <title>Eddy's lead over Netty</title>
        <text x="8" y="22" font-size="17" font-weight="600">Eddy's lead over Netty</text>
        <text x="8" y="42">Netty's lowest cost over Eddy's lowest. Longer is better.</text>\
        """,
        WIDTH, bottom + 12, INK);
    for (int i = 0; i < rows.size(); i++) chart.bar(rows.get(i), BARS_TOP + i * ROW_HEIGHT, unit);
    chart.add(
        """
        <path d="M%1$.1f %2$d V%3$d" stroke="%4$s" stroke-width="1.5" stroke-dasharray="4 3"/>
        <text x="%1$.1f" y="%5$d" font-size="13" text-anchor="middle">Netty = 1x</text>
        </svg>\
        """,
        BARS_LEFT + unit, BARS_TOP - 4, bottom + 4, INK, BARS_TOP - 9);
    return chart.svg.toString();
  }

  private void bar(Row row, int top, double unit) {
    double lead = row.lead().orElseThrow();
    // A ratio has no unit.
    String name = row.name().replaceFirst(" \\(.*\\)$", "");
    add(
        """
        <text x="8" y="%1$d">%2$s</text>
        <text x="%3$d" y="%1$d" font-weight="600" text-anchor="end">%4$s</text>
        <rect x="%5$d" y="%6$d" width="%7$.1f" height="16" rx="2" fill="%8$s"/>\
        """,
        top + 18,
        name,
        BARS_LEFT - 10,
        Markdown.lead(lead),
        BARS_LEFT,
        top + 5,
        lead * unit,
        lead >= 1 ? AHEAD : BEHIND);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
