/**
 * Loops on Linux's io_uring, which need Linux 6.1 and {@code --enable-native-access}. {@code
 * EventLoopGroup.create()} picks a driver by itself; use {@link IoUringIoHandler} to insist on this
 * one, and {@link IoUring} to ask whether it works. The channel classes here run on every driver.
 */
package io.eddy.channel.uring;
