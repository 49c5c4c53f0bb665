/**
 * Lets handlers read and write text in place of buffers. Add {@link StringDecoder} after a frame
 * decoder, and {@link StringEncoder} or {@link LineEncoder} for writes. What a charset cannot
 * convert is replaced, as in {@code String}.
 */
package io.eddy.handler.codec.string;
