package io.eddy.handler.logging;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufHolder;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.util.internal.Log;
import java.net.SocketAddress;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Logs every event and operation through {@link System.Logger}, by default at {@link
 * LogLevel#DEBUG} and with hex dumps. Control characters in messages and exceptions are escaped, so
 * a peer cannot forge a line. Messages pass through untouched. Channels on any thread may share it.
 */
@ChannelHandler.Sharable
public class LoggingHandler extends ChannelDuplexHandler {
  /** A dump is five times the size of its bytes, and is built on the loop. */
  private static final int MAX_DUMP_BYTES = 64 << 10;

  private final System.Logger logger;
  private final LogLevel level;
  private final ByteBufFormat byteBufFormat;

  public LoggingHandler() {
    this(LogLevel.DEBUG);
  }

  public LoggingHandler(ByteBufFormat format) {
    this(LogLevel.DEBUG, format);
  }

  public LoggingHandler(LogLevel level) {
    this(level, ByteBufFormat.HEX_DUMP);
  }

  /** Logs under the name of this handler's class. */
  public LoggingHandler(LogLevel level, ByteBufFormat format) {
    this.logger = Log.logger(getClass().getName());
    this.level = requireNonNull(level, "level");
    this.byteBufFormat = requireNonNull(format, "format");
  }

  public LoggingHandler(Class<?> owner) {
    this(owner.getName());
  }

  public LoggingHandler(Class<?> owner, LogLevel level) {
    this(owner.getName(), level);
  }

  public LoggingHandler(Class<?> owner, LogLevel level, ByteBufFormat format) {
    this(owner.getName(), level, format);
  }

  public LoggingHandler(String name) {
    this(name, LogLevel.DEBUG);
  }

  public LoggingHandler(String name, LogLevel level) {
    this(name, level, ByteBufFormat.HEX_DUMP);
  }

  public LoggingHandler(String name, LogLevel level, ByteBufFormat format) {
    this.logger = Log.logger(name);
    this.level = requireNonNull(level, "level");
    this.byteBufFormat = requireNonNull(format, "format");
  }

  public LogLevel level() {
    return level;
  }

  public ByteBufFormat byteBufFormat() {
    return byteBufFormat;
  }

  /** Makes the text of one log entry. An override must escape whatever a peer may have sent. */
  protected String format(ChannelHandlerContext ctx, String eventName) {
    return LogText.escape(ctx.channel()) + ' ' + eventName;
  }

  /** Makes the text of one log entry. An override must escape whatever a peer may have sent. */
  protected String format(ChannelHandlerContext ctx, String eventName, Object argument) {
    String detail =
        switch (argument) {
          case ByteBuf buffer -> describe(buffer);
          case ByteBufHolder holder -> LogText.escape(holder) + ", " + describe(holder.content());
          case null, default -> LogText.escape(argument);
        };
    return LogText.escape(ctx.channel()) + ' ' + eventName + ": " + detail;
  }

  /** Makes the text of one log entry. An override must escape whatever a peer may have sent. */
  protected String format(
      ChannelHandlerContext ctx, String eventName, Object first, @Nullable Object second) {
    return LogText.escape(ctx.channel())
        + ' '
        + eventName
        + ": "
        + LogText.escape(first)
        + (second == null ? "" : ", " + LogText.escape(second));
  }

  private String describe(ByteBuf buffer) {
    int length = buffer.readableBytes();
    if (length == 0 || byteBufFormat == ByteBufFormat.SIMPLE) return length + "B";
    int shown = Math.min(length, MAX_DUMP_BYTES);
    return length
        + "B"
        + (shown < length ? ", of which the first " + shown : "")
        + System.lineSeparator()
        + ByteBufUtil.prettyHexDump(buffer, buffer.readerIndex(), shown);
  }

  private boolean isOn() {
    return logger.isLoggable(level.systemLevel);
  }

  private void log(ChannelHandlerContext ctx, String eventName) {
    if (isOn()) print(() -> format(ctx, eventName));
  }

  private void log(ChannelHandlerContext ctx, String eventName, Object argument) {
    if (isOn()) print(() -> format(ctx, eventName, argument));
  }

  /** A message whose toString() throws must still go on its way. */
  private void print(Supplier<String> line) {
    String text;
    try {
      text = line.get();
    } catch (RuntimeException failure) {
      text = "An event could not be described: " + LogText.escape(failure);
    }
    logger.log(level.systemLevel, text);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) throws Exception {
    if (isOn()) print(() -> format(ctx, "EXCEPTION", cause) + LogText.trace(cause));
    ctx.fireExceptionCaught(cause);
  }

  @Override
  public void connect(
      ChannelHandlerContext ctx,
      SocketAddress remoteAddress,
      @Nullable SocketAddress localAddress,
      ChannelPromise promise)
      throws Exception {
    if (isOn()) print(() -> format(ctx, "CONNECT", remoteAddress, localAddress));
    ctx.connect(remoteAddress, localAddress, promise);
  }

  @Override
  public void channelRegistered(ChannelHandlerContext ctx) throws Exception {
    log(ctx, "REGISTERED");
    ctx.fireChannelRegistered();
  }

  @Override
  public void channelUnregistered(ChannelHandlerContext ctx) throws Exception {
    log(ctx, "UNREGISTERED");
    ctx.fireChannelUnregistered();
  }

  @Override
  public void channelActive(ChannelHandlerContext ctx) throws Exception {
    log(ctx, "ACTIVE");
    ctx.fireChannelActive();
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    log(ctx, "INACTIVE");
    ctx.fireChannelInactive();
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    log(ctx, "READ", message);
    ctx.fireChannelRead(message);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
    log(ctx, "READ COMPLETE");
    ctx.fireChannelReadComplete();
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) throws Exception {
    log(ctx, "USER_EVENT", event);
    ctx.fireUserEventTriggered(event);
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext ctx) throws Exception {
    log(ctx, "WRITABILITY CHANGED");
    ctx.fireChannelWritabilityChanged();
  }

  @Override
  public void bind(ChannelHandlerContext ctx, SocketAddress localAddress, ChannelPromise promise)
      throws Exception {
    log(ctx, "BIND", localAddress);
    ctx.bind(localAddress, promise);
  }

  @Override
  public void disconnect(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    log(ctx, "DISCONNECT");
    ctx.disconnect(promise);
  }

  @Override
  public void close(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    log(ctx, "CLOSE");
    ctx.close(promise);
  }

  @Override
  public void deregister(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    log(ctx, "DEREGISTER");
    ctx.deregister(promise);
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    log(ctx, "WRITE", message);
    ctx.write(message, promise);
  }

  @Override
  public void flush(ChannelHandlerContext ctx) throws Exception {
    log(ctx, "FLUSH");
    ctx.flush();
  }
}
