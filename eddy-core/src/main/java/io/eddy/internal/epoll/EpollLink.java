package io.eddy.internal.epoll;

import io.eddy.internal.driver.Listener;
import io.eddy.internal.driver.ReceiveBlock;
import io.eddy.internal.linux.NativeReadyLink;
import io.eddy.internal.linux.NativeSocket;
import io.eddy.internal.linux.Poll;
import io.eddy.util.internal.Log;
import java.io.IOException;

/** A native socket in an epoll set. */
final class EpollLink extends NativeReadyLink<EpollDriver> {
  private static final Log LOG = new Log(EpollDriver.class);

  long token;

  /** The interest that the kernel knows of. */
  private int watched;

  private boolean changed;

  EpollLink(EpollDriver driver, NativeSocket socket, Listener listener) {
    super(socket, listener, driver);
  }

  @Override
  protected void interestChanged() {
    if (!changed) driver.changed(this);
    changed = true;
  }

  void applyInterest() {
    changed = false;
    int interest = inputInterest() | (wantsRoom() ? Poll.OUT : 0);
    try {
      driver.watch(socket.fd(), watched, interest, token);
      watched = interest;
    } catch (IOException exhausted) {
      LOG.warn(
          "A socket cannot be watched until memory or fs.epoll.max_user_watches allows", exhausted);
      if (interest != 0) interestChanged();
    }
  }

  private int inputInterest() {
    if (isReading()) return Poll.IN;
    if (watch() == Watch.NOTHING) return 0;
    return watch() == Watch.RESET ? Poll.ERR : Poll.RDHUP;
  }

  void ready(int events, ReceiveBlock scratch) {
    if ((events & Poll.ANY_END) != 0)
      hungUp(socket.isReset(events), (events & Poll.HUP) == 0, scratch);
    int broken = Poll.ERR | Poll.HUP;
    ready((events & (Poll.IN | broken)) != 0, (events & (Poll.OUT | broken)) != 0, scratch);
  }

  /** Closing takes the socket out of the set by itself. */
  @Override
  protected void leave(boolean close) {
    if (close) socket.close();
    else applyInterest();
    watched = 0;
    driver.release(this);
  }
}
