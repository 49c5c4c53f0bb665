package io.eddy.benchmarks.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class ResultsTest {
  private static final List<Contender> FOUR = Contender.parse("epoll,nio", "epoll,nio");
  private static final Contender EDDY = FOUR.getFirst();
  private static final Contender NETTY = FOUR.getLast();

  @Test
  void everyRoundGivesEachContenderOneTurnInAnOrderThatVaries() throws IOException {
    var calls = new AtomicInteger();
    Turns<Integer> turns = Turns.take(200, FOUR, _ -> calls.getAndIncrement());
    assertThat(turns.results().keySet()).containsExactlyElementsOf(FOUR);
    for (List<Integer> own : turns.results().values()) {
      assertThat(own.stream().map(call -> call / 4))
          .isEqualTo(IntStream.range(0, 200).boxed().toList());
      assertThat(own.stream().map(call -> call % 4)).contains(0, 1, 2, 3);
    }
  }

  @Test
  void driftCorrectionKeepsTheRatioThatPlainMediansLose() {
    // Netty costs twice as much in every round but the third, where the machine slowed in between.
    var turns =
        new Turns<>(
            Map.of(
                EDDY, List.of(100, 100, 100, 400, 400), NETTY, List.of(200, 200, 800, 800, 800)));
    assertThat(turns.medians(cost -> cost)).isEqualTo(Map.of(EDDY, 100.0, NETTY, 800.0));
    Map<Contender, Double> corrected = turns.driftCorrectedMedians(cost -> cost);
    assertThat(corrected.get(EDDY)).isCloseTo(200, within(1e-6));
    assertThat(corrected.get(NETTY)).isCloseTo(400, within(1e-6));
  }

  @Test
  void medianOfAnEvenCountIsBetweenTheMiddleTwo() {
    var turns = new Turns<>(Map.of(EDDY, List.of(9, 1, 2, 4)));
    assertThat(turns.medians(cost -> cost)).containsEntry(EDDY, 3.0);
  }

  @Test
  void leadIsNettysLowestCostOverEddysLowest() {
    assertThat(Markdown.table(List.of(row(800, 400, 1000, 9000), row(50, 60, 45, 40))))
        .isEqualTo(
            """
            | Other costs | Eddy epoll | Eddy nio | Netty epoll | Netty nio | Lead |
            |---|--:|--:|--:|--:|--:|
            | work | 800 | 400 | 1,000 | 9,000 | 2.50x |
            | work | 50.0 | 60.0 | 45.0 | 40.0 | 0.80x |
            """);
  }

  @Test
  void oneLibraryAloneHasNoLead() {
    assertThat(Markdown.table(List.of(row(800, 400)))).doesNotContain("Lead").endsWith("| 400 |\n");
  }

  @Test
  void barsAreInProportionToTheLeads() throws Exception {
    String svg = LeadChart.draw(List.of(row(1, 1, 4, 4), row(2, 2, 1, 1)));
    NodeList bars =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(svg)))
            .getElementsByTagName("rect");
    assertThat(width(bars, 0)).isEqualTo(8 * width(bars, 1));
    assertThat(svg).contains(">4.00x<", ">0.50x<");
  }

  private static double width(NodeList bars, int index) {
    return Double.parseDouble(((Element) bars.item(index)).getAttribute("width"));
  }

  private static Row row(double... costs) {
    var byContender = new LinkedHashMap<Contender, Double>();
    for (int i = 0; i < costs.length; i++) byContender.put(FOUR.get(i), costs[i]);
    return new Row(Row.Table.OTHER, "work", byContender);
  }
}
