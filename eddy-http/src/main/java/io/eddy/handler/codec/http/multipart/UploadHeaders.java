package io.eddy.handler.codec.http.multipart;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** What an upload's headers say. The kinds of upload have no superclass of their own to hold it. */
final class UploadHeaders {
  private String filename;
  private String contentType;
  private @Nullable String transferEncoding;

  UploadHeaders(String filename, String contentType, @Nullable String transferEncoding) {
    setFilename(filename);
    setContentType(contentType);
    setTransferEncoding(transferEncoding);
  }

  String filename() {
    return filename;
  }

  void setFilename(String filename) {
    this.filename = requireNonNull(filename, "filename");
  }

  String contentType() {
    return contentType;
  }

  void setContentType(String contentType) {
    this.contentType = requireNonNull(contentType, "contentType");
  }

  @Nullable String transferEncoding() {
    return transferEncoding;
  }

  void setTransferEncoding(@Nullable String transferEncoding) {
    this.transferEncoding = transferEncoding;
  }
}
