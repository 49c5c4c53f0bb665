/**
 * Opens servers and clients. A {@link ServerBootstrap} binds a listener and sets up each connection
 * that it accepts. A {@link Bootstrap} connects a client, or binds a UDP socket. Both need an
 * {@link io.eddy.channel.EventLoopGroup} and a handler.
 *
 * <p>Configure a bootstrap on one thread. After that any thread may bind or connect with it, any
 * number of times, and each call makes a new channel.
 */
package io.eddy.bootstrap;
