package io.eddy.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.internal.loop.Budget;
import io.eddy.internal.memory.BlockPool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails any test that leaves pooled memory, queued writes, a descriptor or a thread behind. */
public final class LeakCheck implements BeforeEachCallback, AfterEachCallback {
  /** Threads that the whole process shares, and that end by themselves or never. */
  private static final java.util.regex.Pattern SHARED =
      java.util.regex.Pattern.compile(
          "(globalEventExecutor|eddy-resolver|eddy-watchdog-log|eddy-sim-(rescuer|watchdog)|ForkJoinPool|VirtualThread|CarrierThread|process reaper|junit|Attach).*|.*Poller.*");

  private static final Path DESCRIPTORS = Path.of("/proc/self/fd");

  private record Usage(
      long pooledBytes, long queuedBytes, Set<String> descriptors, Set<Thread> threads) {
    static Usage now() {
      Set<Thread> threads = new HashSet<>(Thread.getAllStackTraces().keySet());
      threads.removeIf(thread -> SHARED.matcher(thread.getName()).matches());
      return new Usage(BlockPool.takenBytes(), Budget.PROCESS.used(), openDescriptors(), threads);
    }

    List<String> leaksSince(Usage before) {
      List<String> leaks = new ArrayList<>();
      if (pooledBytes > before.pooledBytes)
        leaks.add(pooledBytes - before.pooledBytes + " pooled bytes");
      if (queuedBytes != before.queuedBytes)
        leaks.add(queuedBytes - before.queuedBytes + " bytes of the write budget");
      descriptors.stream()
          .filter(each -> !before.descriptors.contains(each) && !isAttachListener(each))
          .forEach(leaks::add);
      threads.stream()
          .filter(each -> !before.threads.contains(each))
          .forEach(thread -> leaks.add("thread " + thread.getName()));
      return leaks;
    }
  }

  private Usage before;

  /** Makes the JDK open the descriptors that it keeps for good. */
  public LeakCheck() throws Exception {
    Thread parked;
    try (var listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      parked =
          Thread.startVirtualThread(
              () -> assertThatThrownBy(listener::accept).isInstanceOf(IOException.class));
      Await.until("the pollers have started", () -> parked.getState() == Thread.State.WAITING);
    }
    parked.join();
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    before = Usage.now();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    if (context.getExecutionException().isPresent()) return;
    Await.within(Duration.ofSeconds(5), () -> Usage.now().leaksSince(before).isEmpty());
    assertThat(Usage.now().leaksSince(before)).as("leaked").isEmpty();
  }

  /** The JVM opens this socket for good when the simulator's agent attaches. */
  private static boolean isAttachListener(String descriptor) {
    String inode = descriptor.replaceAll(".*\\[|]", "");
    try (Stream<String> sockets = Files.lines(Path.of("/proc/net/unix"), ISO_8859_1)) {
      return sockets.anyMatch(
          line -> line.contains(" " + inode + " ") && line.contains("/.java_pid"));
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  /** Sockets, pollers and temporary files; the JVM opens its own files as it goes. */
  private static Set<String> openDescriptors() {
    Set<String> open = new HashSet<>();
    String[] numbers = DESCRIPTORS.toFile().list();
    for (String number : numbers == null ? new String[0] : numbers) {
      try {
        String target = Files.readSymbolicLink(DESCRIPTORS.resolve(number)).toString();
        if (target.startsWith("socket:")
            || target.startsWith("anon_inode:")
            || target.contains("/junit")) open.add("descriptor " + number + " " + target);
      } catch (IOException _) {
        // It has been closed since the listing.
      }
    }
    return open;
  }
}
