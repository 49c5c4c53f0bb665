package io.eddy.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a trace as one HTML page. The page's script reads rows of text, and draws them. */
final class Timeline {
  private final StringBuilder rows = new StringBuilder();

  private Timeline() {}

  static void write(Engine engine, String title, String detail, Path file) throws IOException {
    var timeline = new Timeline();
    timeline.addRows(engine);
    Trace trace = engine.trace;
    String kept =
        "The page has the last %d of %d packets, and the last %d of %d other events."
            .formatted(
                trace.packets.size(),
                trace.packetCount,
                trace.marks.size() + trace.logs.size(),
                trace.markCount + trace.logCount);
    String[] page = template().split("\\{\\{\\w+}}", -1);
    List<String> values = List.of(title, title, detail, kept, timeline.rows.toString());
    var html = new StringBuilder(page[0]);
    for (int i = 0; i < values.size(); i++)
      html.append(values.get(i).replace("&", "&amp;").replace("<", "&lt;")).append(page[i + 1]);
    Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
    Files.write(file, html.toString().getBytes(UTF_8));
  }

  private static String template() throws IOException {
    try (InputStream in = requireNonNull(Timeline.class.getResourceAsStream("timeline.html"))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private void addRows(Engine engine) {
    long now = engine.now();
    row("end", now, now, "", "");
    row("host", 0, 0, "0", "test");
    for (Host host : engine.network.hosts()) row("host", 0, 0, "" + host.number, host.name());
    for (Trace.Mark mark :
        Stream.concat(engine.trace.marks.stream(), engine.trace.logs.stream()).toList()) {
      String hosts =
          mark.hosts.stream().map(host -> "" + host.number).collect(Collectors.joining(","));
      row(mark.kind, mark.start, Math.min(mark.end, now), hosts, mark.text);
    }
    for (Trace.Packet packet : engine.trace.packets) {
      String payload =
          new String(packet.start(), UTF_8) + (packet.length() > packet.start().length ? "…" : "");
      row(
          packet.arrived() ? "message" : "lost",
          packet.sentAt(),
          packet.time(),
          packet.route().from.number + "," + packet.route().to.number,
          packet.length() == 0
              ? packet.type()
              : packet.type() + " " + packet.length() + " B: " + payload);
    }
  }

  /** Tabs and newlines are the rows' own, so control characters in the text are spelled out. */
  private void row(String kind, long start, long end, String hosts, String text) {
    rows.append(String.join("\t", kind, "" + start, "" + end, hosts, ""));
    text.codePoints()
        .forEach(point -> {
          if (point == '\n') rows.append("\\n");
          else if (Character.isISOControl(point) || Character.getType(point) == Character.FORMAT)
            rows.append((point < 256 ? "\\x%02x" : "\\u%04x").formatted(point));
          else rows.appendCodePoint(point);
        });
    rows.append('\n');
  }
}
