package io.eddy.handler.codec.http.multipart;

import io.eddy.buffer.ByteBuf;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** An upload in memory. */
public class MemoryFileUpload extends AbstractMemoryHttpData implements FileUpload {
  private final UploadHeaders headers;

  public MemoryFileUpload(
      String name,
      String filename,
      String contentType,
      @Nullable String contentTransferEncoding,
      @Nullable Charset charset,
      long size) {
    super(name, charset, size);
    headers = new UploadHeaders(filename, contentType, contentTransferEncoding);
  }

  @Override
  public HttpDataType getHttpDataType() {
    return HttpDataType.FileUpload;
  }

  @Override
  public String getFilename() {
    return headers.filename();
  }

  @Override
  public void setFilename(String filename) {
    headers.setFilename(filename);
  }

  @Override
  public String getContentType() {
    return headers.contentType();
  }

  @Override
  public void setContentType(String contentType) {
    headers.setContentType(contentType);
  }

  @Override
  public @Nullable String getContentTransferEncoding() {
    return headers.transferEncoding();
  }

  @Override
  public void setContentTransferEncoding(@Nullable String contentTransferEncoding) {
    headers.setTransferEncoding(contentTransferEncoding);
  }

  @Override
  public FileUpload replace(ByteBuf content) {
    return fill(
        new MemoryFileUpload(
            getName(),
            headers.filename(),
            headers.contentType(),
            headers.transferEncoding(),
            getCharset(),
            definedSize),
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
