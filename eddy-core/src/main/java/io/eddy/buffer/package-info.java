/**
 * Reference-counted byte buffers, which are what channels read and write.
 *
 * <p>Start with {@link ByteBuf}. Inside a handler, get one from {@code ctx.alloc()}, a {@link
 * ByteBufAllocator}. {@link Unpooled} wraps or copies arrays and strings, {@link CompositeByteBuf}
 * joins buffers without copying, and {@link ByteBufUtil} has helpers for text and hex dumps.
 *
 * <p>Whoever has a buffer last releases it. One thread at a time uses a buffer, and hands it on in
 * a way that orders memory, such as a write or a task. Using a buffer after its last release
 * throws, and a new buffer never shows an earlier owner's bytes.
 */
package io.eddy.buffer;
