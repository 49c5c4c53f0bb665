/**
 * Lets handlers read and write {@code byte[]} in place of buffers, so that they have nothing to
 * release. Add {@link ByteArrayDecoder} after a frame decoder, and {@link ByteArrayEncoder} for
 * writes.
 */
package io.eddy.handler.codec.bytes;
