package io.eddy.internal.linux;

import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketException;

/** Error numbers, and the exceptions that the JDK would throw for them. */
public final class Errno {
  public static final int EPERM = 1;
  public static final int EINTR = 4;
  public static final int EBADF = 9;
  public static final int EAGAIN = 11;
  public static final int ENOMEM = 12;
  public static final int EBUSY = 16;
  public static final int EINVAL = 22;
  public static final int ENOSYS = 38;
  public static final int ETIME = 62;
  public static final int ENOBUFS = 105;
  public static final int ECANCELED = 125;
  static final int EFAULT = 14;
  static final int EPROTO = 71;
  static final int EOPNOTSUPP = 95;
  static final int EAFNOSUPPORT = 97;
  static final int ECONNABORTED = 103;
  static final int ECONNRESET = 104;
  static final int ETIMEDOUT = 110;
  static final int ECONNREFUSED = 111;
  static final int EHOSTUNREACH = 113;
  static final int EINPROGRESS = 115;

  private Errno() {}

  public static String text(int errno) {
    return Memory.getString(
        Libc.call(Libc.find("strerror"), Scratch.segment(), errno, 0, 0, 0, 0, 0, 0));
  }

  /** For a failed read or send. */
  public static IOException ofTransfer(int errno) {
    return new TransferException(errno == ECONNRESET ? "Connection reset" : text(errno));
  }

  static IOException ofConnect(int errno) {
    return switch (errno) {
      case ECONNREFUSED, ETIMEDOUT -> new ConnectException(text(errno));
      case EAGAIN -> new ConnectException("The listener's backlog is full");
      case EHOSTUNREACH -> new NoRouteToHostException(text(errno));
      default -> new SocketException(text(errno));
    };
  }

  /** Whether a failed accept concerns one connection only, so that the next may work at once. */
  public static boolean isLostConnection(int errno) {
    return errno == ECONNABORTED || errno == EPROTO || errno == EINTR || errno == EAGAIN;
  }

  /** Peers reset connections all day, and the stack would show nothing but the loop. */
  private static final class TransferException extends SocketException {
    private static final long serialVersionUID = 1;

    TransferException(String message) {
      super(message);
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
      return this;
    }
  }
}
