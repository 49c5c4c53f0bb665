package io.eddy.internal.driver;

import io.eddy.channel.Transport;
import io.eddy.internal.epoll.EpollDriver;
import io.eddy.internal.selector.SelectorDriver;
import io.eddy.internal.uring.UringDriver;
import io.eddy.testkit.LinkConformance;
import io.eddy.testkit.Net;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.spi.SelectorProvider;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the suite for links on real sockets. */
@ParameterizedClass
@EnumSource(Transport.class)
class LinkConformanceTest extends LinkConformance {
  @Parameter Transport transport;
  private Driver driver;

  @Override
  protected Driver openDriver() throws IOException {
    Net.require(transport.isAvailable(), transport + " is available");
    driver =
        switch (transport) {
          case IO_URING -> new UringDriver();
          case EPOLL -> new EpollDriver();
          case NIO -> new SelectorDriver(SelectorProvider.provider());
        };
    driver.enter();
    return driver;
  }

  @Override
  protected int turn() throws IOException {
    int events = driver.await(1_000_000);
    driver.deliver();
    return events;
  }

  @Override
  protected void closeDriver() {
    driver.leave();
    driver.close();
  }

  @Test
  void aUnixSocketsEndWaitsBehindUnreadBytes(@TempDir Path folder) throws IOException {
    checkUnixEnd(UnixDomainSocketAddress.of(folder.resolve("socket")));
  }
}
