/**
 * The interfaces of TCP and UDP channels, and their typed options.
 *
 * <p>A {@link SocketChannel} is a TCP connection, and a {@link ServerSocketChannel} the listener
 * that accepts them. A {@link DatagramChannel} reads and writes {@link DatagramPacket}s. {@link
 * DuplexChannel} has half-closing, whose events are here too.
 */
package io.eddy.channel.socket;
