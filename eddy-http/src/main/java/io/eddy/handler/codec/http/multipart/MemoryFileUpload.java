package io.eddy.handler.codec.http.multipart;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** An upload in memory. */
public class MemoryFileUpload extends AbstractMemoryHttpData implements FileUpload {
  private String filename;
  private String contentType;
  private @Nullable String contentTransferEncoding;

  public MemoryFileUpload(
      String name,
      String filename,
      String contentType,
      @Nullable String contentTransferEncoding,
      @Nullable Charset charset,
      long size) {
    super(name, charset, size);
    this.filename = requireNonNull(filename, "filename");
    this.contentType = requireNonNull(contentType, "contentType");
    this.contentTransferEncoding = contentTransferEncoding;
  }

  @Override
  public HttpDataType getHttpDataType() {
    return HttpDataType.FileUpload;
  }

  @Override
  public String getFilename() {
    return filename;
  }

  @Override
  public void setFilename(String filename) {
    this.filename = requireNonNull(filename, "filename");
  }

  @Override
  public String getContentType() {
    return contentType;
  }

  @Override
  public void setContentType(String contentType) {
    this.contentType = requireNonNull(contentType, "contentType");
  }

  @Override
  public @Nullable String getContentTransferEncoding() {
    return contentTransferEncoding;
  }

  @Override
  public void setContentTransferEncoding(@Nullable String contentTransferEncoding) {
    this.contentTransferEncoding = contentTransferEncoding;
  }

  @Override
  public FileUpload replace(ByteBuf content) {
    return fill(
        new MemoryFileUpload(
            getName(), filename, contentType, contentTransferEncoding, getCharset(), definedSize),
        content);
  }

  @Override
  public FileUpload retain() {
    super.retain();
    return this;
  }

  @Override
  public FileUpload retain(int increment) {
    super.retain(increment);
    return this;
  }

  @Override
  public FileUpload touch() {
    return this;
  }

  @Override
  public FileUpload touch(@Nullable Object hint) {
    return this;
  }
}
