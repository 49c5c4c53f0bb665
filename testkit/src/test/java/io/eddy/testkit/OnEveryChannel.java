package io.eddy.testkit;

import io.eddy.channel.Transport;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Like {@link OnEveryDriver}, and once more with local channels in place of sockets. */
@ParameterizedClass
@ValueSource(strings = {"IO_URING", "EPOLL", "NIO", "local"})
public abstract class OnEveryChannel {
  protected static final int KB = 1024;
  protected static final int MB = 1024 * KB;

  @Parameter protected String kind;
  protected Net net;
  protected Logs logs;

  @BeforeEach
  final void openNet() {
    logs = new Logs();
    net = kind.equals("local") ? new LocalNet() : new Net(Transport.valueOf(kind));
  }

  @AfterEach
  final void closeNet() throws IOException {
    try (Logs _ = logs) {
      if (net != null) net.close();
    }
  }
}
