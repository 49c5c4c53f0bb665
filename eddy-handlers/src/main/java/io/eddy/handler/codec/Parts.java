package io.eddy.handler.codec;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.flow.Flow;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an encoder makes of one message. A header and its body become a list only if someone looks
 * at them. Otherwise the header goes straight to the channel, which spares a buffer and a promise.
 */
final class Parts extends AbstractList<Object> {
  private byte @Nullable [] header;
  private @Nullable ByteBuf body;
  private @Nullable List<Object> list;

  /** Adds two buffers to an encoder's output. A subclass may have put its own list in between. */
  static void addFrame(List<Object> out, byte[] header, ByteBuf body) {
    if (out instanceof Parts parts && parts.isEmpty() && parts.list == null) {
      parts.header = header;
      parts.body = body;
    } else {
      out.add(Unpooled.wrappedBuffer(header));
      out.add(body);
    }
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
    if (header != null && body != null) addFrame(list, header, body);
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
