package io.eddy.handler.codec.http.multipart;

import io.eddy.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/** A part with a file name. */
public interface FileUpload extends HttpData {
  /** The peer's text. It may be empty or hold {@code ../}, so never use it as a path. */
  String getFilename();

  void setFilename(String filename);

  String getContentType();

  void setContentType(String contentType);

  /** Only a label: the content is never decoded. */
  @Nullable String getContentTransferEncoding();

  void setContentTransferEncoding(@Nullable String encoding);

  @Override
  default FileUpload copy() {
    return replace(content().copy());
  }

  @Override
  default FileUpload duplicate() {
    return replace(content().duplicate());
  }

  @Override
  default FileUpload retainedDuplicate() {
    return replace(content().retainedDuplicate());
  }

  @Override
  FileUpload replace(ByteBuf content);

  @Override
  FileUpload retain();

  @Override
  FileUpload retain(int increment);

  @Override
  FileUpload touch();

  @Override
  FileUpload touch(@Nullable Object hint);
}
