package io.eddy.util.internal;

import java.net.InetAddress;
import java.net.UnknownHostException;

/** An executor whose driver has names of its own. The default resolver asks it, not the JDK. */
public interface NameService {
  /** Must not block. */
  InetAddress[] lookUp(String name) throws UnknownHostException;

  /** How long the executor lets pass before it answers. */
  default long lookUpNanos() {
    return 0;
  }
}
