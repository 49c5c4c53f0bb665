package io.eddy.handler.ssl;

import static io.eddy.handler.ssl.Pair.ALLOC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.testkit.TestStream;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A context's engine, driven by the program as {@link SSLEngine} documents, against the JDK's. */
class RawEngineTest {
  private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

  private static final class Side {
    final SSLEngine engine;
    final ByteBuffer wire = ByteBuffer.allocateDirect(200_000);
    final ByteArrayOutputStream received = new ByteArrayOutputStream();
    int finishes;

    Side(SSLEngine engine) {
      this.engine = engine;
    }

    boolean note(SSLEngineResult result) {
      if (result.getHandshakeStatus() == HandshakeStatus.FINISHED) finishes++;
      for (Runnable task; (task = engine.getDelegatedTask()) != null; ) task.run();
      return result.bytesConsumed() + result.bytesProduced() > 0;
    }

    boolean step(Side peer) throws SSLException {
      if (engine.getHandshakeStatus() == HandshakeStatus.NEED_WRAP)
        return note(engine.wrap(NOTHING, wire));
      var head = ByteBuffer.allocate(7);
      var rest = ByteBuffer.allocate(engine.getSession().getApplicationBufferSize());
      try {
        boolean moved = note(engine.unwrap(peer.wire.flip(), new ByteBuffer[] {head, rest}));
        received.write(head.array(), 0, head.position());
        received.write(rest.array(), 0, rest.position());
        return moved;
      } finally {
        peer.wire.compact();
      }
    }
  }

  private static void exchange(Side one, Side other) throws SSLException {
    for (boolean moved = true; moved; ) {
      moved = one.step(other);
      moved |= other.step(one);
    }
  }

  private static Side own(boolean client, String protocol) throws SSLException {
    return new Side(
        client
            ? Pki.client().protocols(protocol).build().newEngine(ALLOC, "localhost", 1)
            : Pki.server("server").protocols(protocol).build().newEngine(ALLOC));
  }

  private static Side peerOf(Side own, String certificate) throws SSLException {
    boolean client = !own.engine.getUseClientMode();
    var peer = new Side(Pki.jdk(client ? Pki.client() : Pki.server(certificate)).createSSLEngine());
    peer.engine.setUseClientMode(client);
    own.engine.beginHandshake();
    peer.engine.beginHandshake();
    return peer;
  }

  @ParameterizedTest
  @CsvSource({"true, TLSv1.2", "true, TLSv1.3", "false, TLSv1.2", "false, TLSv1.3"})
  void shakesHandsMovesDataAndCloses(boolean client, String protocol) throws Exception {
    Side own = own(client, protocol);
    Side peer = peerOf(own, "server");
    exchange(own, peer);
    assertThat(own.finishes).isPositive();
    assertThat(own.engine.getHandshakeStatus()).isEqualTo(HandshakeStatus.NOT_HANDSHAKING);

    for (Side sender : new Side[] {own, peer}) {
      ByteBuffer[] parts = {
        ByteBuffer.wrap(TestStream.bytes(0, 5)).asReadOnlyBuffer(),
        ByteBuffer.allocateDirect(40_000).put(TestStream.bytes(5, 40_000)).flip()
      };
      assertThat(sender.engine.wrap(parts, ByteBuffer.allocate(100)).getStatus())
          .isEqualTo(Status.BUFFER_OVERFLOW);
      while (parts[1].hasRemaining()) sender.note(sender.engine.wrap(parts, sender.wire));
    }
    ByteBuffer records = peer.wire.duplicate().flip();
    assertThat(own.engine.unwrap(records.slice(0, 50), ByteBuffer.allocate(20_000)).getStatus())
        .isEqualTo(Status.BUFFER_UNDERFLOW);
    assertThat(own.engine.unwrap(records, ByteBuffer.allocate(10)).getStatus())
        .isEqualTo(Status.BUFFER_OVERFLOW);
    exchange(own, peer);
    assertThat(own.received.toByteArray()).isEqualTo(TestStream.bytes(0, 40_005));
    assertThat(peer.received.toByteArray()).isEqualTo(TestStream.bytes(0, 40_005));

    own.engine.closeOutbound();
    assertThat(own.engine.isOutboundDone()).isFalse();
    exchange(own, peer);
    assertThat(own.engine.isOutboundDone() && peer.engine.isInboundDone()).isTrue();
    peer.engine.closeOutbound();
    exchange(own, peer);
    assertThat(own.engine.isInboundDone()).isTrue();
    assertThat(own.engine.wrap(ByteBuffer.allocate(1), own.wire).getStatus())
        .isEqualTo(Status.CLOSED);
    assertThat(own.engine.unwrap(NOTHING, ByteBuffer.allocate(20_000)).getStatus())
        .isEqualTo(Status.CLOSED);
  }

  @Test
  void aFailureIsThrownAndItsAlertCanStillBeSent() throws Exception {
    Side own = own(true, "TLSv1.3");
    Side peer = peerOf(own, "other");
    assertThatThrownBy(() -> exchange(own, peer)).hasMessageContaining("localhost");
    assertThatThrownBy(() -> exchange(own, peer)).isInstanceOf(SSLException.class);
    assertThat(peer.engine.isInboundDone()).isTrue();
    assertThat(own.engine.isOutboundDone() && own.engine.isInboundDone()).isTrue();
  }

  @Test
  void anEndWithoutCloseNotifyIsAnError() throws Exception {
    Side own = own(false, "TLSv1.3");
    exchange(own, peerOf(own, "server"));
    assertThatThrownBy(own.engine::closeInbound).hasMessageContaining("close_notify");
    assertThat(own.engine.isInboundDone()).isTrue();
  }
}
