package io.eddy.handler.codec.http.multipart;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** A part that is kept in memory, whatever its size. */
public abstract class AbstractMemoryHttpData extends AbstractHttpData {
  protected AbstractMemoryHttpData(String name, @Nullable Charset charset, long size) {
    super(name, charset, size);
  }

  @Override
  public byte[] get() {
    return ByteBufUtil.getBytes(getByteBuf());
  }

  @Override
  public ByteBuf getByteBuf() {
    try {
      return super.getByteBuf();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  @Override
  public String getString() {
    return getString(UTF_8);
  }

  @Override
  public String getString(@Nullable Charset charset) {
    return getByteBuf().toString(charset == null ? UTF_8 : charset);
  }
}
