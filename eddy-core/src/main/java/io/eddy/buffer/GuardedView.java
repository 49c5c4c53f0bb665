package io.eddy.buffer;

/** A read-only or unreleasable view of another view, which no other buffer needs to remember. */
final class GuardedView extends ByteBuf {
  private final ByteBuf source;

  GuardedView(ByteBuf source, boolean readOnly, Counting counting) {
    super(source, source.offset, source.length, readOnly, counting);
    this.source = source;
  }

  @Override
  public ByteBuf unwrap() {
    return source;
  }
}
