package io.eddy.cli.top;

import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where frames go: over one another on a terminal, and one after another anywhere else. */
final class Screen implements AutoCloseable {
  record Size(int rows, int columns) {}

  private static final Size UNLIMITED = new Size(Integer.MAX_VALUE, Integer.MAX_VALUE);
  private static final Size CUSTOMARY = new Size(24, 80);
  private static final Pattern STTY_SIZE = Pattern.compile("([1-9]\\d{0,4}) ([1-9]\\d{0,4})\\s*");

  private static final String ENTER_ALTERNATE_SCREEN = "\033[?1049h";
  private static final String LEAVE_ALTERNATE_SCREEN = "\033[?1049l";
  private static final String WRAP_OFF = "\033[?7l";
  private static final String WRAP_ON = "\033[?7h";
  private static final String HOME = "\033[H";
  private static final String ERASE_LINE = "\033[K";
  private static final String ERASE_BELOW = "\033[J";

  private final PrintWriter out;
  private final boolean terminal;

  // Guarded by this, because a shutdown hook closes it.
  private boolean entered;
  private volatile boolean closed;

  @SuppressWarnings("SystemConsoleNull") // JDK 25 has gone back to null when there is no terminal.
  Screen(PrintWriter out, boolean live) {
    this.out = out;
    Console console = System.console();
    terminal =
        live && console != null && console.isTerminal() && !"dumb".equals(System.getenv("TERM"));
  }

  boolean isTerminal() {
    return terminal;
  }

  /** Asked anew for each frame, as the window may have changed. */
  Size size() {
    if (!terminal) return UNLIMITED;
    var stty = new ProcessBuilder("stty", "size").redirectInput(ProcessBuilder.Redirect.INHERIT);
    try (BufferedReader output = stty.start().inputReader()) {
      Matcher size = STTY_SIZE.matcher(output.readAllAsString());
      return size.matches()
          ? new Size(Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2)))
          : CUSTOMARY;
    } catch (IOException _) {
      return CUSTOMARY;
    }
  }

  /** Returns false once nobody reads. */
  boolean show(List<String> lines) {
    if (terminal) {
      paint(lines);
    } else {
      lines.forEach(out::println);
      out.println();
    }
    return !closed && !out.checkError();
  }

  private synchronized void paint(List<String> lines) {
    if (closed) return;
    if (!entered) out.print(ENTER_ALTERNATE_SCREEN);
    entered = true;
    // Characters two cells wide could otherwise wrap a line, and scroll the table. Erasing comes
    // before each line's text, since after a full line it would take the last character.
    out.print(WRAP_OFF + HOME);
    for (int i = 0; i < lines.size(); i++) {
      out.print(i == 0 ? "" : "\r\n");
      out.print(i == lines.size() - 1 ? ERASE_BELOW : ERASE_LINE);
      out.print(lines.get(i));
    }
    out.print(WRAP_ON + HOME);
    out.flush();
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (!entered) return;
    entered = false;
    out.print(LEAVE_ALTERNATE_SCREEN);
    out.flush();
  }
}
