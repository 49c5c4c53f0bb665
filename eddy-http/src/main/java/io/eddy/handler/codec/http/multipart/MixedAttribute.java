package io.eddy.handler.codec.http.multipart;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import java.io.IOException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** A field that moves to a temporary file once it is larger than {@code limitSize}. */
public class MixedAttribute extends AbstractHttpData implements Attribute {
  private final @Nullable String baseDir;
  private final boolean deleteOnExit;

  public MixedAttribute(String name, long limitSize) {
    this(name, 0L, limitSize, UTF_8, null, DiskAttribute.deleteOnExitTemporaryFile);
  }

  public MixedAttribute(String name, long definedSize, long limitSize) {
    this(name, definedSize, limitSize, UTF_8, null, DiskAttribute.deleteOnExitTemporaryFile);
  }

  public MixedAttribute(String name, long limitSize, @Nullable Charset charset) {
    this(name, 0L, limitSize, charset, null, DiskAttribute.deleteOnExitTemporaryFile);
  }

  public MixedAttribute(
      String name,
      long limitSize,
      @Nullable Charset charset,
      @Nullable String baseDir,
      boolean deleteOnExit) {
    this(name, 0L, limitSize, charset, baseDir, deleteOnExit);
  }

  public MixedAttribute(String name, long definedSize, long limitSize, @Nullable Charset charset) {
    this(name, definedSize, limitSize, charset, null, DiskAttribute.deleteOnExitTemporaryFile);
  }

  public MixedAttribute(
      String name,
      long definedSize,
      long limitSize,
      @Nullable Charset charset,
      @Nullable String baseDir,
      boolean deleteOnExit) {
    super(name, charset, definedSize, limitSize);
    this.baseDir = baseDir;
    this.deleteOnExit = deleteOnExit;
  }

  public MixedAttribute(String name, String value, long limitSize) {
    this(name, value, limitSize, UTF_8, null, DiskAttribute.deleteOnExitTemporaryFile);
  }

  public MixedAttribute(String name, String value, long limitSize, @Nullable Charset charset) {
    this(name, value, limitSize, charset, null, DiskAttribute.deleteOnExitTemporaryFile);
  }

  @SuppressWarnings("this-escape")
  public MixedAttribute(
      String name,
      String value,
      long limitSize,
      @Nullable Charset charset,
      @Nullable String baseDir,
      boolean deleteOnExit) {
    this(name, limitSize, charset, baseDir, deleteOnExit);
    try {
      setValue(value);
    } catch (IOException failure) {
      throw new IllegalArgumentException(failure);
    }
  }

  @Override
  TemporaryFiles.Lease createFile() throws IOException {
    String directory = baseDir != null ? baseDir : DiskAttribute.baseDirectory;
    return TemporaryFiles.create(
        directory, DiskAttribute.prefix, DiskAttribute.postfix, deleteOnExit);
  }

  @Override
  public HttpDataType getHttpDataType() {
    return HttpDataType.Attribute;
  }

  @Override
  public String getValue() throws IOException {
    return getString(getCharset());
  }

  @Override
  public void setValue(String value) throws IOException {
    setContent(Unpooled.wrappedBuffer(value.getBytes(getCharset())));
  }

  @Override
  public Attribute replace(ByteBuf content) {
    return fill(
        new MixedAttribute(getName(), storage.threshold, getCharset(), baseDir, deleteOnExit),
        content);
  }

  @Override
  public Attribute retain() {
    super.retain();
    return this;
  }

  @Override
  public Attribute retain(int increment) {
    super.retain(increment);
    return this;
  }

  @Override
  public Attribute touch() {
    return this;
  }

  @Override
  public Attribute touch(@Nullable Object hint) {
    return this;
  }
}
