package io.eddy.handler.ssl;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.UnsupportedMessageTypeException;
import io.eddy.handler.ssl.internal.Records;
import io.eddy.handler.ssl.internal.TlsEngine;
import io.eddy.internal.flow.Charge;
import io.eddy.internal.flow.Flow;
import io.eddy.util.IllegalReferenceCountException;
import io.eddy.util.ReferenceCountUtil;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import javax.net.ssl.SSLException;

/** Plain text that waits for a handshake or for a record to fill, and the promises made for it. */
final class PendingPlaintext {
  private static final int MAX_WRITES_PER_RECORD = 512;

  private final ChannelHandlerContext ctx;
  private final List<Charge> charges = new ArrayList<>(0);
  private List<ByteBuf> messages = new ArrayList<>(1);
  private List<ChannelPromise> promises = new ArrayList<>(1);
  private long bytes;

  PendingPlaintext(ChannelHandlerContext ctx) {
    this.ctx = ctx;
  }

  /**
   * Takes a write over, or fails it. One that may wait for long is charged to the channel, so that
   * writability and the write budget see it; handlers may then re-enter.
   */
  void add(Object message, ChannelPromise promise, boolean charge) {
    Throwable refusal = Flow.of(ctx.channel()).refusal();
    if (refusal != null) {
      refuse(message, promise, refusal);
    } else if (!(message instanceof ByteBuf buffer)) {
      refuse(message, promise, new UnsupportedMessageTypeException(message, ByteBuf.class));
    } else if (buffer.refCnt() == 0) {
      promise.tryFailure(new IllegalReferenceCountException(0));
    } else if (!promise.setUncancellable()) {
      buffer.release();
    } else {
      messages.add(buffer);
      promises.add(promise);
      bytes += buffer.readableBytes();
      if (charge) Flow.of(ctx.channel()).queueUntilInput(buffer, charges::add);
    }
  }

  static void refuse(Object message, ChannelPromise promise, Throwable cause) {
    if (ReferenceCountUtil.refCnt(message) > 0) ReferenceCountUtil.safeRelease(message);
    promise.tryFailure(cause);
  }

  boolean isEmpty() {
    return messages.isEmpty();
  }

  boolean fillsRecord() {
    return bytes >= Records.MAX_PLAINTEXT || messages.size() >= MAX_WRITES_PER_RECORD;
  }

  /** Writes everything as one encrypted message. If this throws, everything is still held. */
  void encrypt(TlsEngine tls) throws SSLException {
    if (isEmpty()) return;
    tls.encrypt(messages, bytes);
    ByteBuf records = tls.output().take();
    ChannelPromise promise = promises.size() == 1 ? promises.getFirst() : joinPromises();
    messages.forEach(ReferenceCountUtil::safeRelease);
    messages.clear();
    promises.clear();
    emptied();
    ctx.write(records, promise);
  }

  private ChannelPromise joinPromises() {
    List<ChannelPromise> parts = List.copyOf(promises);
    return ctx.newPromise()
        .addListener(whole -> {
          Throwable cause = whole.cause();
          for (ChannelPromise part : parts) {
            if (cause == null) part.trySuccess();
            else part.tryFailure(cause);
          }
        });
  }

  /** Gives each write, in order, to a new owner. */
  void drain(BiConsumer<ByteBuf, ChannelPromise> owner) {
    List<ByteBuf> takenMessages = messages;
    List<ChannelPromise> takenPromises = promises;
    messages = new ArrayList<>(1);
    promises = new ArrayList<>(1);
    emptied();
    for (int i = 0; i < takenMessages.size(); i++)
      owner.accept(takenMessages.get(i), takenPromises.get(i));
  }

  void fail(Throwable cause) {
    drain((message, promise) -> refuse(message, promise, cause));
  }

  private void emptied() {
    bytes = 0;
    charges.forEach(Charge::release);
    charges.clear();
  }
}
