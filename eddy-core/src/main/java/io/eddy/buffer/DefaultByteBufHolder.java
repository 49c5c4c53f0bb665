package io.eddy.buffer;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A base for messages that carry a buffer. Subclasses override {@link #replace}. One thread at a
 * time may use it, and its last user releases it.
 */
public class DefaultByteBufHolder implements ByteBufHolder {
  private final ByteBuf content;

  public DefaultByteBufHolder(ByteBuf content) {
    this.content = requireNonNull(content, "content");
  }

  @Override
  public ByteBuf content() {
    return ByteBufUtil.ensureAccessible(content);
  }

  @Override
  public ByteBufHolder copy() {
    return replace(content.copy());
  }

  @Override
  public ByteBufHolder duplicate() {
    return replace(content.duplicate());
  }

  @Override
  public ByteBufHolder retainedDuplicate() {
    return replace(content.retainedDuplicate());
  }

  @Override
  public ByteBufHolder replace(ByteBuf content) {
    return new DefaultByteBufHolder(content);
  }

  @Override
  public int refCnt() {
    return content.refCnt();
  }

  @Override
  public ByteBufHolder retain() {
    content.retain();
    return this;
  }

  @Override
  public ByteBufHolder retain(int increment) {
    content.retain(increment);
    return this;
  }

  @Override
  public ByteBufHolder touch() {
    content.touch();
    return this;
  }

  @Override
  public ByteBufHolder touch(@Nullable Object hint) {
    content.touch(hint);
    return this;
  }

  @Override
  public boolean release() {
    return content.release();
  }

  @Override
  public boolean release(int decrement) {
    return content.release(decrement);
  }

  /** Describes the content, even after its release. */
  protected final String contentToString() {
    return content.toString();
  }

  @Override
  @SuppressWarnings("EqualsGetClass") // Messages of different kinds differ, whatever they carry.
  public boolean equals(@Nullable Object other) {
    return other != null
        && other.getClass() == getClass()
        && content.equals(((DefaultByteBufHolder) other).content);
  }

  @Override
  public int hashCode() {
    return content.hashCode();
  }

  @Override
  public String toString() {
    return getClass().getSimpleName() + '(' + content + ')';
  }
}
