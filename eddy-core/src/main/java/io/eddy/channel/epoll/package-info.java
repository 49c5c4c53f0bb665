/**
 * Loops on Linux's epoll, which need {@code --enable-native-access}. {@code
 * EventLoopGroup.create()} picks a driver by itself; use {@link EpollIoHandler} to insist on this
 * one, and {@link Epoll} to ask whether it works. The channel classes here run on every driver.
 */
package io.eddy.channel.epoll;
