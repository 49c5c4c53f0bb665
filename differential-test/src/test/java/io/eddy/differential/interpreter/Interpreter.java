package io.eddy.differential.interpreter;

import io.eddy.differential.Medium;
import io.eddy.differential.Program;
import io.eddy.differential.Runner;
import io.eddy.differential.Trace;
import java.io.IOException;

/** The way into this package, which is loaded once for each library. */
public final class Interpreter implements Runner {
  private final Medium medium;
  private final Stage stage;

  public Interpreter(Medium medium) throws Exception {
    this.medium = medium;
    stage =
        switch (medium) {
          case EMBEDDED -> new EmbeddedStage();
          case LOCAL -> new LocalStage();
          case NIO, EPOLL, IO_URING -> new SocketStage(medium);
        };
  }

  @Override
  public Trace run(Program program) {
    var run = new Run(medium, stage, program);
    try {
      run.play();
    } catch (Exception broken) {
      throw new AssertionError("Could not run\n" + program + "after\n" + run.trace, broken);
    }
    return run.trace;
  }

  @Override
  public void close() throws IOException {
    stage.close();
  }
}
