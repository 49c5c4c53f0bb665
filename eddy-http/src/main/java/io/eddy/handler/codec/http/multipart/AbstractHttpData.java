package io.eddy.handler.codec.http.multipart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelException;
import io.eddy.util.AbstractReferenceCounted;
import io.eddy.util.IllegalReferenceCountException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What all of Eddy's parts share. Parts of one kind are equal, and ordered, by name in any case.
 */
public abstract class AbstractHttpData extends AbstractReferenceCounted implements HttpData {
  private static final int READ_SIZE = 64 << 10;

  protected long definedSize;
  protected long size;

  final Storage storage;
  private final String name;
  private Charset charset;
  private long maxSize = DefaultHttpDataFactory.MAXSIZE;
  private boolean completed;

  protected AbstractHttpData(String name, @Nullable Charset charset, long size) {
    this(name, charset, size, Storage.ALWAYS_IN_MEMORY);
  }

  @SuppressWarnings("this-escape") // The storage only keeps the reference.
  AbstractHttpData(String name, @Nullable Charset charset, long size, long threshold) {
    this.name = name.trim();
    if (this.name.isEmpty()) throw new IllegalArgumentException("A form's field has no name");
    this.charset = charset == null ? UTF_8 : charset;
    definedSize = size;
    storage = new Storage(threshold, this::createFile);
  }

  TemporaryFiles.Lease createFile() throws IOException {
    throw new IOException("This part is kept only in memory");
  }

  /** Gives another part this one's state, and the content. */
  final <T extends AbstractHttpData> T fill(T other, ByteBuf content) {
    try {
      other.setContent(content);
    } catch (IOException failure) {
      other.release();
      throw new ChannelException(failure);
    }
    other.setCompleted(completed);
    other.setMaxSize(maxSize);
    return other;
  }

  private void checkLive() {
    if (refCnt() == 0) throw new IllegalReferenceCountException(0);
  }

  private void resize(long newSize, boolean last) {
    size = newSize;
    if (definedSize > 0) definedSize = Math.max(definedSize, size);
    if (last) setCompleted();
  }

  /** Marks the content as whole, for {@link #isCompleted}. */
  protected void setCompleted() {
    setCompleted(true);
  }

  protected void setCompleted(boolean completed) {
    this.completed = completed;
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public long getMaxSize() {
    return maxSize;
  }

  @Override
  public void setMaxSize(long maxSize) {
    this.maxSize = maxSize;
  }

  @Override
  public void checkSize(long newSize) throws IOException {
    // Frameworks recognise this failure by its words.
    if (maxSize >= 0 && newSize > maxSize)
      throw new IOException("Size exceed allowed maximum capacity");
  }

  @Override
  public void setContent(ByteBuf buffer) throws IOException {
    try {
      checkLive();
      checkSize(buffer.readableBytes());
      storage.set(buffer);
      resize(buffer.readableBytes(), true);
    } finally {
      buffer.release();
    }
  }

  @Override
  public void setContent(File file) throws IOException {
    checkLive();
    long length = Files.size(file.toPath());
    checkSize(length);
    storage.set(file);
    resize(length, true);
  }

  @Override
  public void setContent(InputStream input) throws IOException {
    storage.clear();
    size = 0;
    for (boolean last = false; !last; ) {
      byte[] bytes = input.readNBytes(READ_SIZE);
      last = bytes.length < READ_SIZE;
      addContent(Unpooled.wrappedBuffer(bytes), last);
    }
  }

  @Override
  public void addContent(ByteBuf buffer, boolean last) throws IOException {
    try {
      checkLive();
      checkSize(size + buffer.readableBytes());
      if (buffer.isReadable()) storage.append(buffer);
      resize(size + buffer.readableBytes(), last);
    } finally {
      buffer.release();
    }
  }

  @Override
  public boolean isCompleted() {
    return completed;
  }

  @Override
  public long length() {
    return size;
  }

  @Override
  public long definedLength() {
    return definedSize;
  }

  @Override
  public void delete() {
    storage.clear();
  }

  @Override
  public byte[] get() throws IOException {
    checkLive();
    return storage.bytes();
  }

  @Override
  public ByteBuf getByteBuf() throws IOException {
    checkLive();
    return storage.buffer();
  }

  @Override
  public ByteBuf getChunk(int length) throws IOException {
    checkLive();
    return storage.next(length);
  }

  @Override
  public ByteBuf content() {
    try {
      return getByteBuf();
    } catch (IOException failure) {
      throw new ChannelException(failure);
    }
  }

  @Override
  public String getString() throws IOException {
    return getString(UTF_8);
  }

  @Override
  public String getString(@Nullable Charset charset) throws IOException {
    return new String(get(), charset == null ? UTF_8 : charset);
  }

  @Override
  public Charset getCharset() {
    return charset;
  }

  @Override
  public void setCharset(Charset charset) {
    this.charset = requireNonNull(charset, "charset");
  }

  @Override
  public boolean renameTo(File destination) throws IOException {
    checkLive();
    storage.moveTo(destination);
    return true;
  }

  @Override
  public boolean isInMemory() {
    return storage.isInMemory();
  }

  @Override
  public File getFile() throws IOException {
    checkLive();
    return storage.file();
  }

  @Override
  protected void deallocate() {
    delete();
  }

  @Override
  public int compareTo(InterfaceHttpData other) {
    int byKind = getHttpDataType().compareTo(other.getHttpDataType());
    return byKind != 0 ? byKind : folded(this).compareTo(folded(other));
  }

  private static String folded(InterfaceHttpData part) {
    return part.getName().toLowerCase(Locale.ROOT);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AbstractHttpData part && compareTo(part) == 0;
  }

  @Override
  public int hashCode() {
    return folded(this).hashCode();
  }

  @Override
  public String toString() {
    if (this instanceof Attribute && isInMemory() && refCnt() > 0)
      return name + '=' + content().toString(charset);
    return getClass().getSimpleName() + '(' + name + ", " + size + " bytes)";
  }

  @Override
  public HttpData retain() {
    super.retain();
    return this;
  }

  @Override
  public HttpData retain(int increment) {
    super.retain(increment);
    return this;
  }

  @Override
  public HttpData touch() {
    return this;
  }

  @Override
  public HttpData touch(@Nullable Object hint) {
    return this;
  }
}
