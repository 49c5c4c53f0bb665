/**
 * Unix domain sockets, and the socket options of Linux. To use such a socket, give a bootstrap a
 * {@link DomainSocketAddress} or the JDK's {@code UnixDomainSocketAddress}. The options are in
 * {@link UnixChannelOption}.
 */
package io.eddy.channel.unix;
