package io.eddy.testkit;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelOption;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A channel behind a socket's blocking streams. It reads only while its caller does. */
final class BlockingSocket extends Socket {
  private static final byte[] END = {};

  private final BlockingQueue<byte[]> arrived = new LinkedBlockingQueue<>();
  private volatile Channel channel;
  private ByteArrayInputStream current = new ByteArrayInputStream(END);

  void attach(Channel channel) {
    this.channel = channel;
    channel.config().setAutoRead(false);
    channel
        .pipeline()
        .addLast(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelRead(ChannelHandlerContext ctx, Object message) {
                byte[] bytes = ByteBufUtil.getBytes((ByteBuf) message);
                ((ByteBuf) message).release();
                arrived.add(bytes);
              }

              @Override
              public void channelInactive(ChannelHandlerContext ctx) {
                arrived.add(END);
              }
            });
  }

  @Override
  public InputStream getInputStream() {
    return new InputStream() {
      @Override
      public int read() throws IOException {
        return fill() ? current.read() : -1;
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        return fill() ? current.read(into, offset, length) : -1;
      }
    };
  }

  private boolean fill() throws IOException {
    while (current.available() == 0) {
      if (arrived.isEmpty()) channel.read();
      byte[] next;
      try {
        next = arrived.poll(Await.PATIENCE.toMillis(), MILLISECONDS);
      } catch (InterruptedException e) {
        throw new InterruptedIOException();
      }
      if (next == null) throw new SocketTimeoutException();
      if (next == END) return !arrived.add(END);
      current = new ByteArrayInputStream(next);
    }
    return true;
  }

  @Override
  public OutputStream getOutputStream() {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        var write = channel.writeAndFlush(Unpooled.copiedBuffer(bytes, offset, length));
        if (!write.awaitUninterruptibly().isSuccess()) throw new SocketException("Broken pipe");
      }
    };
  }

  @Override
  public void setTcpNoDelay(boolean on) {}

  @Override
  public void setSoTimeout(int millis) {}

  @Override
  public void setSoLinger(boolean on, int seconds) {
    channel.setOption(ChannelOption.SO_LINGER, seconds);
  }

  @Override
  public void close() {
    channel.close().awaitUninterruptibly();
  }
}
