/**
 * Loops on the JDK's selector, which works on every platform and needs no native access. {@code
 * EventLoopGroup.create()} falls back to it by itself; use {@link NioIoHandler} or {@link
 * NioEventLoopGroup} to insist on it.
 */
package io.eddy.channel.nio;
