package io.eddy.sim;

import io.eddy.util.internal.Simulator;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.logging.ConsoleHandler;
import java.util.logging.Filter;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Diverts what simulations would put on the console to their {@link RunLog}s. What it installs
 * stays, and lets the output of all other threads through. Any thread may call it.
 */
final class Console {
  private Console() {}

  /** Takes the records of {@code java.util.logging}, and so those of {@code System.Logger}. */
  static synchronized void divertLogs() {
    for (Handler handler : Logger.getLogger("").getHandlers()) {
      if (handler instanceof ConsoleHandler && !(handler.getFilter() instanceof LogFilter))
        handler.setFilter(new LogFilter(handler.getFilter()));
    }
  }

  /** Takes what hosts print, which is how other logging libraries reach the console. */
  static synchronized void divertStreams() {
    if (!(System.out instanceof Diverted)) System.setOut(new Diverted(System.out));
    if (!(System.err instanceof Diverted)) System.setErr(new Diverted(System.err));
  }

  private record LogFilter(@Nullable Filter earlier) implements Filter {
    @Override
    public boolean isLoggable(LogRecord record) {
      if (earlier != null && !earlier.isLoggable(record)) return false;
      if (!(Simulator.current() instanceof Engine engine)) return true;
      engine.log.logged(record);
      return false;
    }
  }

  private static final class Diverted extends PrintStream {
    Diverted(PrintStream console) {
      super(new Switch(console), true, console.charset());
    }
  }

  private static final class Switch extends OutputStream {
    private final PrintStream console;

    Switch(PrintStream console) {
      this.console = console;
    }

    @Override
    public void write(int next) {
      write(new byte[] {(byte) next}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      if (Simulator.current() instanceof Engine engine
          && engine.log.isHeld
          && engine.runningHost().number > 0) {
        for (int i = 0; i < length; i++) engine.log.printed(bytes[offset + i]);
      } else {
        console.write(bytes, offset, length);
      }
    }

    @Override
    public void flush() {
      console.flush();
    }
  }
}
