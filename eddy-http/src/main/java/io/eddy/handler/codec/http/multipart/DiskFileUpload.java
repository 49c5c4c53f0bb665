package io.eddy.handler.codec.http.multipart;

import io.eddy.buffer.ByteBuf;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** An upload in a file. */
public class DiskFileUpload extends AbstractDiskHttpData implements FileUpload {
  public static final String prefix = "FUp_";
  public static final String postfix = ".tmp";

  /** Where files go unless a part names a directory. Null for the JVM's temporary directory. */
  @SuppressWarnings("NonFinalStaticField")
  public static @Nullable String baseDirectory;

  /** For parts that are made without saying. */
  @SuppressWarnings("NonFinalStaticField")
  public static boolean deleteOnExitTemporaryFile = true;

  private final @Nullable String baseDir;
  private final boolean deleteOnExit;
  private final UploadHeaders headers;

  public DiskFileUpload(
      String name,
      String filename,
      String contentType,
      @Nullable String contentTransferEncoding,
      @Nullable Charset charset,
      long size) {
    this(
        name,
        filename,
        contentType,
        contentTransferEncoding,
        charset,
        size,
        null,
        deleteOnExitTemporaryFile);
  }

  public DiskFileUpload(
      String name,
      String filename,
      String contentType,
      @Nullable String contentTransferEncoding,
      @Nullable Charset charset,
      long size,
      @Nullable String baseDir,
      boolean deleteOnExit) {
    super(name, charset, size);
    headers = new UploadHeaders(filename, contentType, contentTransferEncoding);
    this.baseDir = baseDir;
    this.deleteOnExit = deleteOnExit;
  }

  @Override
  protected @Nullable String getBaseDirectory() {
    return baseDir != null ? baseDir : baseDirectory;
  }

  @Override
  protected String getPrefix() {
    return prefix;
  }

  @Override
  protected String getPostfix() {
    return postfix;
  }

  @Override
  protected @Nullable String getDiskFilename() {
    return null;
  }

  @Override
  protected boolean deleteOnExit() {
    return deleteOnExit;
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
        new DiskFileUpload(
            getName(),
            headers.filename(),
            headers.contentType(),
            headers.transferEncoding(),
            getCharset(),
            definedSize,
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
