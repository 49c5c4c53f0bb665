package io.eddy.handler.codec;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.flow.Flow;
import io.eddy.util.ReferenceCountUtil;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an encoder makes of one message. A header and its body become a list only if someone looks
 * at them. Otherwise the header goes straight to the channel, which spares a buffer and a promise.
 */
final class Parts extends AbstractList<Object> {
  /** The message that is being encoded. Until it is released, a body shares its reference. */
  private @Nullable Object input;

  private byte @Nullable [] header;
  private @Nullable ByteBuf body;
  private @Nullable List<Object> list;

  Parts(Object input) {
    this.input = input;
  }

  /**
   * Adds a header and a new reference to the body to an encoder's output. A subclass may have put
   * its own list in between.
   */
  static void addFrame(List<Object> out, byte[] header, ByteBuf body) {
    if (out instanceof Parts parts && parts.canDefer(body)) {
      parts.header = header;
      parts.body = body;
    } else {
      out.add(Unpooled.wrappedBuffer(header));
      out.add(body.retain());
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean canDefer(ByteBuf candidate) {
    return candidate == input && candidate.refCnt() > 0 && list == null && body == null;
  }

  void releaseInput() {
    Object encoded = input;
    input = null;
    if (body == null) ReferenceCountUtil.release(encoded);
  }

  void writeTo(ChannelHandlerContext ctx, ChannelPromise promise) {
    if (header == null
        || body == null
        || !Flow.of(ctx.channel()).writeLeading(ctx, header, header.length, body, promise))
      Outputs.write(ctx, list(), promise);
  }

  private List<Object> list() {
    if (list != null) return list;
    list = new ArrayList<>(2);
    if (header != null && body != null) {
      list.add(Unpooled.wrappedBuffer(header));
      list.add(input == null ? body : body.retain());
    }
    header = null;
    body = null;
    return list;
  }

  @Override
  public int size() {
    return list != null ? list.size() : body != null ? 2 : 0;
  }

  @Override
  public Object get(int index) {
    return list().get(index);
  }

  @Override
  public Object set(int index, Object part) {
    return list().set(index, part);
  }

  @Override
  public void add(int index, Object part) {
    list().add(index, part);
  }

  @Override
  public Object remove(int index) {
    return list().remove(index);
  }
}
