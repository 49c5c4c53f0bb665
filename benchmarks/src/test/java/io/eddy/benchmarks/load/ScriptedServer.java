package io.eddy.benchmarks.load;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** A blocking server that follows a script on each connection, and then hangs up. */
final class ScriptedServer implements AutoCloseable {
  interface Script {
    void follow(InputStream input, OutputStream output) throws IOException;
  }

  final AtomicInteger accepted = new AtomicInteger();

  private final ServerSocket listener = new ServerSocket(0, 128, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();

  ScriptedServer(Script script) throws IOException {
    threads.submit(() -> acceptUntilClosed(script));
  }

  private Void acceptUntilClosed(Script script) throws IOException {
    while (true) {
      Socket socket = listener.accept();
      accepted.incrementAndGet();
      threads.submit(() -> {
        try (socket) {
          socket.setTcpNoDelay(true);
          script.follow(socket.getInputStream(), socket.getOutputStream());
        }
        return null;
      });
    }
  }

  InetSocketAddress address() {
    return (InetSocketAddress) listener.getLocalSocketAddress();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.close();
  }
}
