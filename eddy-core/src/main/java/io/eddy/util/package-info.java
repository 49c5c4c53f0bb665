/**
 * Small types that every layer uses.
 *
 * <p>{@link ReferenceCounted} explains who releases a message, and {@link ReferenceCountUtil}
 * releases one of unknown type. An {@link AttributeKey} attaches your own state to a channel.
 * {@link AsciiString} is the compact text of protocol headers, and {@link NetUtil} parses IP
 * addresses.
 */
package io.eddy.util;
