package io.eddy.handler.ssl;

import static io.eddy.handler.ssl.Pair.ALLOC;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.testkit.Await;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Garbage;
import io.eddy.testkit.TestStream;
import io.eddy.util.ReferenceCountUtil;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Counts what malloc has handed out, in a JVM whose compiler does not add to that. */
class NativeMemoryTest {
  private static final int CONNECTIONS = 100;

  static List<String> flags(String compiler) {
    List<String> flags =
        new ArrayList<>(List.of("-ea", "--enable-native-access=ALL-UNNAMED", compiler));
    String library = System.getProperty("io.eddy.openssl.library");
    if (library != null) flags.add("-Dio.eddy.openssl.library=" + library);
    return flags;
  }

  @Test
  void itIsFreedAtCloseOrByTheCollectorAndIdleConnectionsHoldNoRecordBuffer() throws Exception {
    List<String> flags = flags("-Xint");
    flags.add("-XX:+UseSerialGC");
    ChildJvm child = ChildJvm.run(Counted.class, flags);
    assertThat(child.exitCode()).as(child.output()).isZero();
  }

  @SuppressWarnings("restricted")
  static final class Counted {
    /** Of struct mallinfo2's ten fields, uordblks is the eighth. */
    private static final MethodHandle MALLINFO =
        Linker.nativeLinker()
            .downcallHandle(
                Linker.nativeLinker().defaultLookup().findOrThrow("mallinfo2"),
                FunctionDescriptor.of(
                    MemoryLayout.structLayout(MemoryLayout.sequenceLayout(10, JAVA_LONG))));

    private static long allocated() {
      try (var arena = Arena.ofConfined()) {
        return ((MemorySegment) MALLINFO.invokeExact((SegmentAllocator) arena))
            .getAtIndex(JAVA_LONG, 7);
      } catch (Throwable failure) {
        throw new AssertionError(failure);
      }
    }

    public static void main(String[] args) throws Exception {
      for (String protocol : List.of("TLSv1.3", "TLSv1.2")) {
        // The keys of ML-KEM are as large as a record buffer.
        String[] small = {"x25519", "secp256r1"};
        SslContext client =
            Pki.client().protocols(protocol).option(OpenSslContextOption.GROUPS, small).build();
        SslContext server = Pki.server("server").build();
        open(client, server, 10).forEach(Pair::close);
        long before = allocated();
        List<Pair> pairs = open(client, server, CONNECTIONS);
        long each = (allocated() - before) / (2 * CONNECTIONS);
        System.out.println(protocol + ": " + each + " bytes for an idle connection");
        pairs.forEach(Pair::close);
        // A record buffer on either side would add 8 KiB. The record layer of 3.2 is larger itself.
        assertThat(each).isBetween(2_000L, OpenSsl.version() < 0x3020_0000 ? 20_000L : 27_000L);
        assertThat(allocated() - before).as("after the close").isLessThan(CONNECTIONS * 1000);
      }
      forgetEnginesAndContexts();
      releaseContexts();
    }

    private static List<Pair> open(SslContext client, SslContext server, int count) {
      List<Pair> pairs = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        Pair pair = Pair.of(client, server);
        pair.client.writeAndFlush(TestStream.buffer(0, 100));
        pair.server.writeAndFlush(TestStream.buffer(0, 100));
        pairs.add(pair.exchange());
      }
      return pairs;
    }

    private static void forgetEnginesAndContexts() throws Exception {
      SslContextBuilder builder = SslContextBuilder.forClient().trustManager(new Trust());
      builder.build().newEngine(ALLOC).wrap(ByteBuffer.allocate(0), ByteBuffer.allocate(20_000));
      Garbage.collect();
      long before = allocated();
      List<Object> kept = new ArrayList<>();
      for (int i = 0; i < CONNECTIONS; i++) {
        var engine = builder.build().newEngine(ALLOC);
        engine.wrap(ByteBuffer.allocate(0), ByteBuffer.allocate(20_000));
        kept.add(engine);
      }
      long taken = allocated() - before;
      assertThat(taken).isGreaterThan(kept.size() * 10_000L);
      kept.clear();
      Await.until(
          "the cleaner has run",
          () -> {
            Garbage.collect();
            return allocated() - before < taken / 10;
          });
    }

    private static void releaseContexts() throws Exception {
      SslContextBuilder clients = SslContextBuilder.forClient().trustManager(new Trust());
      SslContextBuilder servers = SslContextBuilder.forServer(new Keys(_ -> "server"));
      List<SslContext> kept = new ArrayList<>();
      long before = 0;
      for (int i = 0; i < 33; i++) {
        if (i == 3) before = allocated();
        kept.addAll(List.of(clients.build(), servers.build()));
        Pair.of(kept.get(2 * i), kept.getLast()).close();
        kept.subList(2 * i, 2 * i + 2).forEach(ReferenceCountUtil::release);
      }
      assertThat(allocated() - before).as("after the release").isLessThan(30 * 2000);
    }
  }
}
