package io.eddy.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.internal.driver.Driver;
import io.eddy.internal.driver.Gather;
import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.Listener;
import io.eddy.internal.driver.SendQueue;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.driver.SocketSetting;
import io.eddy.util.internal.ReadDemand;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every driver's links and sockets must do, with no channel above them. */
public abstract class LinkConformance {
  private final List<End> ends = new ArrayList<>();
  private Driver driver;
  private End listener;
  private End near;
  private End far;

  protected abstract Driver openDriver() throws IOException;

  /** Lets the driver work for up to a millisecond, and returns how many events it delivered. */
  protected abstract int turn() throws IOException;

  protected abstract void closeDriver();

  /** One socket, and what its link has reported. */
  private final class End implements Listener {
    final Socket socket;
    final Link link;
    final List<Socket> accepted = new ArrayList<>();
    ReadDemand afterMessage;
    int messages;
    long received;
    long sent;
    int endings;
    int resets;
    IOException failure;
    boolean writable;
    boolean closed;

    End(Socket socket) throws IOException {
      this.socket = socket;
      link = driver.attach(socket, this);
      ends.add(this);
    }

    @Override
    public void received(Object message, boolean more) {
      messages++;
      if (message instanceof ByteBuf bytes) {
        assertThat(endings).isZero();
        assertThat(TestStream.matches(received, ByteBufUtil.getBytes(bytes))).isTrue();
        received += bytes.readableBytes();
        bytes.release();
      } else {
        accepted.add((Socket) message);
      }
      if (afterMessage != null) link.reading(afterMessage);
    }

    @Override
    public void inputEnded(IOException cause) {
      endings++;
      failure = cause;
    }

    @Override
    public void reset() {
      resets++;
    }

    @Override
    public void writable() {
      writable = true;
    }

    /** Returns whether the kernel is full. */
    boolean send(int length) throws IOException {
      return link.send(
          new SendQueue() {
            @Override
            public void gather(Gather into) {
              into.add(ByteBuffer.wrap(TestStream.bytes(sent, length)), null, 0, length);
            }

            @Override
            public void advance(long bytes) {
              sent += bytes;
            }
          });
    }

    void fill() throws IOException {
      socket.set(SocketSetting.SO_SNDBUF, 64 << 10);
      for (int round = 0; round < 3; round++) {
        while (!send(16 << 10)) turn();
        settle();
      }
    }

    void readOne() throws IOException {
      int before = messages;
      afterMessage = ReadDemand.HANG_UP;
      link.reading(ReadDemand.ONE);
      until(() -> messages > before);
    }

    void readToEnd() throws IOException {
      afterMessage = null;
      link.reading(ReadDemand.ALL);
      until(() -> endings > 0);
    }

    void abort() throws IOException {
      socket.set(SocketSetting.SO_LINGER, 0);
      close();
    }

    void close() {
      if (!closed) link.close();
      closed = true;
    }
  }

  @BeforeEach
  final void connect() throws IOException {
    driver = openDriver();
    connect(Socket.Kind.TCP_LISTENER, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  }

  private void connect(Socket.Kind kind, SocketAddress address) throws IOException {
    listener = new End(driver.open(kind));
    listener.socket.listen(address, 16);
    near = dial(kind.isUnix() ? Socket.Kind.UNIX : Socket.Kind.TCP);
    listener.readOne();
    far = new End(listener.accepted.removeFirst());
  }

  private End dial(Socket.Kind kind) throws IOException {
    var end = new End(driver.open(kind));
    if (!end.socket.connect(listener.socket.localAddress())) {
      end.link.awaitRoom();
      until(() -> end.writable);
      end.socket.finishConnect();
    }
    return end;
  }

  @AfterEach
  final void closeAll() throws IOException {
    if (driver == null) return;
    for (End end : ends) {
      end.accepted.forEach(Socket::close);
      end.close();
    }
    until(driver::isEmpty);
    closeDriver();
  }

  private void until(BooleanSupplier condition) throws IOException {
    for (long left = Await.PATIENCE.toMillis(); !condition.getAsBoolean(); left--) {
      assertThat(left).as("turns left to wait").isPositive();
      turn();
    }
  }

  /** Fails if the driver spins. */
  private void settle() throws IOException {
    for (int turns = 0, quiet = 0; quiet < 10; turns++) {
      assertThat(turns).as("turns with events").isLessThan(500);
      quiet = turn() == 0 ? quiet + 1 : 0;
    }
  }

  private void assumeMoreThanTheJdkShows() {
    assumeTrue(!driver.name().equals("nio"));
  }

  @Test
  void onlyTheSelectorsHangUpsAreUnexpected() {
    assertThat(near.link.hangUpsAreExpected()).isEqualTo(!driver.name().equals("nio"));
  }

  @Test
  void oneReadTakesOneMessage() throws IOException {
    far.fill();
    for (int reads = 1; reads <= 2; reads++) {
      near.readOne();
      settle();
      assertThat(near.messages).isEqualTo(reads);
    }
  }

  @Test
  void aStandingReceiveEndsWhenOneMessageIsWanted() throws IOException {
    near.link.reading(ReadDemand.ALL);
    settle();
    near.afterMessage = ReadDemand.NONE;
    near.link.reading(ReadDemand.ONE);
    settle();
    far.fill();
    assertThat(near.messages).isOne();
  }

  @Test
  void oneAcceptTakesOneConnection() throws IOException {
    for (int i = 0; i < 3; i++) dial(Socket.Kind.TCP);
    settle();
    assertThat(listener.accepted).isEmpty();
    listener.readOne();
    settle();
    assertThat(listener.accepted).hasSize(1);
  }

  @Test
  void anEndIsReportedWithoutReading() throws IOException {
    near.link.reading(ReadDemand.HANG_UP);
    settle();
    assertThat(near.endings).isZero();
    far.socket.shutdownOutput();
    until(() -> near.endings > 0);
    settle();
    assertThat(near.endings).isOne();
    assertThat(near.failure).isNull();
  }

  @Test
  void aResetIsReportedWithoutReading() throws IOException {
    near.link.reading(ReadDemand.HANG_UP);
    far.abort();
    until(() -> near.endings > 0);
    assertThat(near.failure).hasMessageContaining("reset");
    assertThat(near.resets).isZero();
  }

  @Test
  void noDemandHearsNothing() throws IOException {
    far.abort();
    settle();
    assertThat(near.endings + near.resets).isZero();
    near.link.reading(ReadDemand.HANG_UP);
    until(() -> near.endings > 0);
  }

  @Test
  void anEndWaitsBehindUnreadBytes() throws IOException {
    closeBehindUnreadBytes();
  }

  private void closeBehindUnreadBytes() throws IOException {
    near.link.reading(ReadDemand.HANG_UP);
    far.send(100);
    far.close();
    settle();
    assertThat(near.messages + near.endings + near.resets).isZero();
    while (near.received < 100) near.readOne();
    until(() -> near.endings > 0);
    assertThat(near.failure).isNull();
  }

  /** For drivers that have Unix sockets. */
  protected final void checkUnixEnd(SocketAddress address) throws IOException {
    connect(Socket.Kind.UNIX_LISTENER, address);
    closeBehindUnreadBytes();
  }

  @Test
  void twoHalfClosesAreNoReset() throws IOException {
    near.link.reading(ReadDemand.HANG_UP);
    near.socket.shutdownOutput();
    far.send(100);
    far.socket.shutdownOutput();
    settle();
    assertThat(near.messages + near.endings + near.resets).isZero();
    near.readToEnd();
    assertThat(near.received).isEqualTo(100);
  }

  @Test
  void aResetBehindUnreadBytesIsReportedOnce() throws IOException {
    assumeMoreThanTheJdkShows();
    near.link.reading(ReadDemand.HANG_UP);
    far.fill();
    far.abort();
    until(() -> near.resets > 0);
    assertThat(near.messages + near.endings).isZero();
    near.readOne();
    settle();
    near.readToEnd();
    assertThat(near.resets).isOne();
    assertThat(near.failure).hasMessageContaining("reset");
  }

  @Test
  void aResetIsSeenAfterAnEndBehindUnreadBytes() throws IOException {
    assumeMoreThanTheJdkShows();
    near.link.reading(ReadDemand.HANG_UP);
    far.send(100);
    far.close();
    settle();
    near.send(1);
    until(() -> near.resets > 0);
    near.readToEnd();
    assertThat(near.received).isEqualTo(100);
  }

  @Test
  void bytesThatArrivedOutliveAFailedSend() throws IOException {
    far.send(20_000);
    settle();
    far.abort();
    until(() -> catchThrowable(() -> near.send(1)) instanceof IOException);
    assertThat(catchThrowable(() -> near.send(1))).isInstanceOf(IOException.class);
    near.readToEnd();
    assertThat(near.received).isEqualTo(20_000);
    assertThat(near.failure).as("the send has taken the error").isNull();
  }

  @Test
  void unsentBytesLeaveOutTheEndOfOutput() throws IOException {
    assumeMoreThanTheJdkShows();
    assertThat(near.socket.unsentBytes()).isZero();
    near.fill();
    long held = near.socket.unsentBytes();
    assertThat(held).isBetween(1L, near.sent);
    near.socket.shutdownOutput();
    assertThat(near.socket.unsentBytes()).isBetween(1L, held);
    far.readToEnd();
    until(() -> near.socket.unsentBytes() == 0);
  }

  @Test
  void aBrokenConnectionHoldsNoUnsentBytes() throws IOException {
    assumeMoreThanTheJdkShows();
    near.fill();
    assertThat(near.socket.unsentBytes()).isPositive();
    far.abort();
    until(() -> near.socket.unsentBytes() == 0);
  }
}
