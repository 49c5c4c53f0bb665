package io.eddy.handler.codec.http.multipart;

import io.eddy.buffer.ByteBuf;
import java.io.IOException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** An upload that moves to a temporary file once it is larger than {@code limitSize}. */
public class MixedFileUpload extends AbstractHttpData implements FileUpload {
  private final @Nullable String baseDir;
  private final boolean deleteOnExit;
  private final UploadHeaders headers;

  public MixedFileUpload(
      String name,
      String filename,
      String contentType,
      @Nullable String contentTransferEncoding,
      @Nullable Charset charset,
      long size,
      long limitSize) {
    this(
        name,
        filename,
        contentType,
        contentTransferEncoding,
        charset,
        size,
        limitSize,
        null,
        DiskFileUpload.deleteOnExitTemporaryFile);
  }

  public MixedFileUpload(
      String name,
      String filename,
      String contentType,
      @Nullable String contentTransferEncoding,
      @Nullable Charset charset,
      long size,
      long limitSize,
      @Nullable String baseDir,
      boolean deleteOnExit) {
    super(name, charset, size, limitSize);
    headers = new UploadHeaders(filename, contentType, contentTransferEncoding);
    this.baseDir = baseDir;
    this.deleteOnExit = deleteOnExit;
  }

  @Override
  TemporaryFiles.Lease createFile() throws IOException {
    String directory = baseDir != null ? baseDir : DiskFileUpload.baseDirectory;
    return TemporaryFiles.create(
        directory, DiskFileUpload.prefix, DiskFileUpload.postfix, deleteOnExit);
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
        new MixedFileUpload(
            getName(),
            headers.filename(),
            headers.contentType(),
            headers.transferEncoding(),
            getCharset(),
            definedSize,
            storage.threshold,
            baseDir,
            deleteOnExit),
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
