package io.eddy.handler.codec.http.multipart;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import java.io.IOException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** A field in memory. */
public class MemoryAttribute extends AbstractMemoryHttpData implements Attribute {
  public MemoryAttribute(String name) {
    this(name, 0L, UTF_8);
  }

  public MemoryAttribute(String name, long definedSize) {
    this(name, definedSize, UTF_8);
  }

  public MemoryAttribute(String name, @Nullable Charset charset) {
    this(name, 0L, charset);
  }

  public MemoryAttribute(String name, long definedSize, @Nullable Charset charset) {
    super(name, charset, definedSize);
  }

  public MemoryAttribute(String name, String value) throws IOException {
    this(name, value, UTF_8);
  }

  @SuppressWarnings("this-escape")
  public MemoryAttribute(String name, String value, @Nullable Charset charset) throws IOException {
    this(name, charset);
    setValue(value);
  }

  @Override
  public HttpDataType getHttpDataType() {
    return HttpDataType.Attribute;
  }

  @Override
  public String getValue() {
    return getString(getCharset());
  }

  @Override
  public void setValue(String value) throws IOException {
    setContent(Unpooled.wrappedBuffer(value.getBytes(getCharset())));
  }

  @Override
  public Attribute replace(ByteBuf content) {
    return fill(new MemoryAttribute(getName(), getCharset()), content);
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
