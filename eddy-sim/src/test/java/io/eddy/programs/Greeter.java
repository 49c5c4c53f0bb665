package io.eddy.programs;

import java.net.InetAddress;
import java.util.concurrent.locks.LockSupport;

/** Looks up the name that it is given. With a second argument, it first starts a thread. */
public final class Greeter {
  private Greeter() {}

  public static void main(String[] args) throws Exception {
    if (args.length > 1) new Thread(LockSupport::park).start();
    System.out.println("Hello, " + InetAddress.getByName(args[0]).getHostName());
  }
}
