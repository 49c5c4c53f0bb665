package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.INTERNAL_ERROR;
import static io.eddy.handler.codec.http2.Http2Exception.streamError;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.internal.flow.Backlog;
import io.eddy.internal.flow.Charge;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.flow.StreamBacklog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts a connection's data that waits for a window: for the budget, and for a close. */
final class UnsentData {
  /** Most data leaves with the next flush, and is spared the cost of a charge until then. */
  private static final int MOST_UNCHARGED = 64 << 10;

  /** One write, from the encoder's taking it until its last byte is written or it has failed. */
  abstract static class Write {
    final ConnectionStream stream;
    final ByteBuf data;
    private @Nullable Charge charge;
    private @Nullable Holder holder;
    private boolean isOver;
    private boolean isAfterClose;

    /** Why the stream has closed, if that was for memory. */
    @Nullable Throwable eviction() {
      return holder == null ? null : holder.eviction;
    }

    Write(ConnectionStream stream, ByteBuf data) {
      this.stream = stream;
      this.data = data;
    }
  }

  /** The charged writes of one stream. */
  private static final class Holder {
    @Nullable StreamBacklog backlog;
    @Nullable Throwable eviction;
    int writes;
  }

  private final Http2LifecycleManager lifecycle;
  private final List<Write> uncharged = new ArrayList<>();
  private final Map<Integer, Holder> holders = new HashMap<>();
  private long unchargedBytes;
  private long bytesWritten;
  private int owed;
  private boolean closing;

  UnsentData(Http2LifecycleManager lifecycle) {
    this.lifecycle = lifecycle;
  }

  void add(Write write) {
    write.isAfterClose = closing;
    if (!closing) owed++;
    if (write.stream.hasChannel) return;
    uncharged.add(write);
    unchargedBytes += Backlog.OVERHEAD + write.data.readableBytes();
  }

  void chargeIfMany(ChannelHandlerContext ctx) {
    if (unchargedBytes > MOST_UNCHARGED) chargeWaiting(ctx);
  }

  /** It may evict streams, of this connection or of any other. */
  void chargeWaiting(ChannelHandlerContext ctx) {
    if (uncharged.isEmpty()) return;
    StreamBacklog charged = null;
    for (Write write : uncharged) {
      if (write.isOver) continue;
      Holder holder = holders.computeIfAbsent(write.stream.id(), id -> newHolder(ctx, id));
      holder.writes++;
      write.holder = holder;
      if (holder.backlog != null) {
        charged = holder.backlog;
        write.charge = charged.hold(write.data);
      }
    }
    uncharged.clear();
    unchargedBytes = 0;
    if (charged != null) charged.enforceBudget();
  }

  private Holder newHolder(ChannelHandlerContext ctx, int id) {
    var holder = new Holder();
    holder.backlog =
        Flow.of(ctx.channel())
            .newStreamBacklog(
                "Stream " + id,
                cause -> {
                  holder.eviction = cause;
                  if (holder.writes > 0)
                    lifecycle.onError(
                        ctx, true, streamError(id, INTERNAL_ERROR, cause, cause.getMessage()));
                });
    return holder;
  }

  void wrote(Write write, int bytes) {
    bytesWritten += bytes;
    if (write.holder != null && write.holder.backlog != null) write.holder.backlog.noteSent(bytes);
  }

  void remove(Write write) {
    if (write.isOver) return;
    write.isOver = true;
    if (!write.isAfterClose) owed--;
    if (write.charge != null) write.charge.release();
    Holder holder = write.holder;
    if (holder == null || --holder.writes > 0) return;
    holders.remove(write.stream.id());
    if (holder.backlog != null) holder.backlog.close();
  }

  /** A close waits for the writes so far, and not for later ones, which might never end. */
  void closeBegins() {
    closing = true;
  }

  boolean isOwed() {
    return owed > 0;
  }

  long bytesWritten() {
    return bytesWritten;
  }
}
