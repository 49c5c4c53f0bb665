/**
 * Sends files and streams a chunk at a time, as fast as the peer takes them. Add a {@link
 * ChunkedWriteHandler} to the pipeline, and then write a {@link ChunkedFile}, a {@link
 * ChunkedStream} or any other {@link ChunkedInput} as if it were one message.
 */
package io.eddy.handler.stream;
