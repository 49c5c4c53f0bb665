/**
 * The classes of socket channels, to name in a bootstrap's {@code channel} method. Despite their
 * names they run on every driver, since the group decides that. TCP and Unix domain sockets are
 * chosen by default, so usually only {@link NioDatagramChannel} has to be named.
 */
package io.eddy.channel.socket.nio;
