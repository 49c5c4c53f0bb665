package io.eddy.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.testkit.Await;
import io.eddy.testkit.TestStream;
import io.netty.util.Version;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;

final class Bridged {
  static final String HOST = "127.0.0.1";
  static final byte[] LARGE = TestStream.bytes(0, 1 << 20);

  private Bridged() {}

  /** The current thread, which must be running one of Eddy's loops. */
  static Thread loopThread() {
    assertThat(Version.identify().values())
        .anyMatch(version -> version.repositoryStatus().equals("eddy"));
    var bridge = Version.class.getProtectionDomain().getCodeSource();
    boolean calledByBridge =
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
            .walk(frames ->
                frames.anyMatch(frame ->
                    bridge.equals(
                        frame.getDeclaringClass().getProtectionDomain().getCodeSource())));
    assertThat(calledByBridge).isTrue();
    return Thread.currentThread();
  }

  static void awaitEnd(CompletableFuture<Thread> loop) throws Exception {
    assertThat(loop.get().join(Await.PATIENCE)).as("the loop's thread has ended").isTrue();
  }

  /** A peer that sends a request and reads nothing. */
  static Socket stalledGet(int port, String path) throws IOException {
    var peer = new Socket(InetAddress.ofLiteral(HOST), port);
    peer.getOutputStream()
        .write(
            ("GET " + path + " HTTP/1.1\r\nHost: test\r\n\r\n")
                .getBytes(StandardCharsets.US_ASCII));
    return peer;
  }
}
