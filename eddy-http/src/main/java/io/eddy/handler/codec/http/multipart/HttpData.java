package io.eddy.handler.codec.http.multipart;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufHolder;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * A part with content, in memory or in a file. Its methods wait for the disk on the calling thread.
 * The last release deletes the content.
 */
public interface HttpData extends InterfaceHttpData, ByteBufHolder {
  /** Negative if there is no limit. */
  long getMaxSize();

  void setMaxSize(long maxSize);

  /** Throws if the size is past the limit. */
  void checkSize(long newSize) throws IOException;

  /** Replaces and completes the content. Takes over the buffer, even if it throws. */
  void setContent(ByteBuf buffer) throws IOException;

  /** Takes the content from a file, which stays the caller's: it is never changed or deleted. */
  void setContent(File file) throws IOException;

  /** Reads the stream to its end, and leaves it open. */
  void setContent(InputStream input) throws IOException;

  /** Appends to the content. Takes over the buffer, even if it throws. */
  void addContent(ByteBuf buffer, boolean last) throws IOException;

  /** Whether the last of the content has been added. */
  boolean isCompleted();

  /** The bytes given so far, including any that were deleted. */
  long length();

  /** The length that was announced, or 0. A peer's word for it proves nothing. */
  long definedLength();

  /** Drops the content so far. More may be added. */
  void delete();

  /** A copy of the whole content. */
  byte[] get() throws IOException;

  /** The whole content, which the caller need not release. A file is read into memory. */
  ByteBuf getByteBuf() throws IOException;

  /**
   * The next bytes, which the caller releases. An empty buffer marks the end, and the call after it
   * starts over.
   */
  ByteBuf getChunk(int length) throws IOException;

  /** The content as UTF-8. */
  String getString() throws IOException;

  /** The whole content as text, in UTF-8 if the charset is null. A file is read into memory. */
  String getString(@Nullable Charset charset) throws IOException;

  void setCharset(Charset charset);

  Charset getCharset();

  /** Moves or writes the content to a file, which it replaces. That file is the caller's. */
  boolean renameTo(File destination) throws IOException;

  boolean isInMemory();

  /**
   * The file with the content. A temporary one lasts until this is released, or until both this and
   * the returned object are unreachable: keep it with {@link #renameTo}.
   *
   * @throws IOException if the content is in memory
   */
  File getFile() throws IOException;

  @Override
  HttpData copy();

  @Override
  HttpData duplicate();

  @Override
  HttpData retainedDuplicate();

  @Override
  HttpData replace(ByteBuf content);

  @Override
  HttpData retain();

  @Override
  HttpData retain(int increment);

  @Override
  HttpData touch();

  @Override
  HttpData touch(@Nullable Object hint);
}
