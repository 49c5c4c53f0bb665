package io.eddy.internal.uring;

import io.eddy.internal.driver.Listener;
import io.eddy.internal.linux.NativeReadyLink;
import io.eddy.internal.linux.NativeSocket;
import io.eddy.internal.linux.Poll;

/** A UDP socket on a ring, which polls it. The datagrams themselves go in batched system calls. */
final class PolledLink extends NativeReadyLink<UringDriver> implements Submitter {
  int slot;

  /** What the poll in the kernel waits for; 0 if there is none. */
  private int polled;

  private boolean cancelling;
  private boolean changed;
  private boolean leaving;
  private boolean closing;
  private boolean releasing;

  PolledLink(UringDriver driver, NativeSocket socket, Listener listener) {
    super(socket, listener, driver);
  }

  @Override
  protected void interestChanged() {
    if (!changed) driver.changed(this);
    changed = true;
  }

  @Override
  protected void leave(boolean close) {
    leaving = true;
    closing = close;
    interestChanged();
  }

  @Override
  public void queueSubmissions() {
    changed = false;
    int wanted = (isReading() ? Poll.IN : 0) | (wantsRoom() ? Poll.OUT : 0);
    long poll = UringDriver.userData(slot, UringDriver.ROOM);
    if (polled != 0) {
      if (wanted != polled && !cancelling) driver.queueCancel(poll);
      cancelling |= wanted != polled;
    } else if (wanted != 0) {
      polled = wanted;
      driver.ring().add(Ring.POLL_ADD, socket.fd(), 0, 0, wanted, 0, 0, poll);
    } else if (leaving && !releasing) {
      releasing = true;
      driver.queueRelease(slot, closing ? socket.surrender() : -1);
    }
  }

  @Override
  public void completed(int operation, int result, int flags) {
    if (operation == UringDriver.RELEASE) {
      driver.release(slot);
      released();
      return;
    }
    polled = 0;
    cancelling = false;
    interestChanged();
    if (result > 0)
      ready(
          (result & (Poll.IN | Poll.ERR)) != 0,
          (result & (Poll.OUT | Poll.ERR)) != 0,
          driver.scratch);
  }
}
