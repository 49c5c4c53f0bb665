package io.eddy.channel;

/** A group whose loops do I/O. Any thread may call it. */
public interface IoEventLoopGroup extends EventLoopGroup {
  @Override
  IoEventLoop next();
}
