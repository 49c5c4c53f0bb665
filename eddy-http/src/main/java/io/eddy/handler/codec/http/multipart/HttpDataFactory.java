package io.eddy.handler.codec.http.multipart;

import io.eddy.handler.codec.http.HttpRequest;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Makes the parts of forms, and so decides where their content is kept. */
public interface HttpDataFactory {
  /** The most bytes in each part that is made from now on. Negative for no limit. */
  void setMaxLimit(long max);

  /** Makes an empty field for a request's form. The decoder that asked for it releases it. */
  Attribute createAttribute(HttpRequest request, String name);

  /** Makes an empty field whose length has been announced. The content may differ from that. */
  Attribute createAttribute(HttpRequest request, String name, long definedSize);

  /**
   * Makes a field with this value. Throws {@link IllegalArgumentException} if it cannot be stored.
   */
  Attribute createAttribute(HttpRequest request, String name, String value);

  /** Makes an empty upload for a request's form. {@code size} is the announced length, or 0. */
  FileUpload createFileUpload(
      HttpRequest request,
      String name,
      String filename,
      String contentType,
      @Nullable String contentTransferEncoding,
      @Nullable Charset charset,
      long size);

  /** Keeps the cleaning methods from releasing this part. */
  void removeHttpDataFromClean(HttpRequest request, InterfaceHttpData data);

  /** Releases the request's parts that may have a file. */
  void cleanRequestHttpData(HttpRequest request);

  /** Like {@link #cleanRequestHttpData}, for every request. */
  void cleanAllHttpData();

  /** Another name for {@link #cleanRequestHttpData}. */
  default void cleanRequestHttpDatas(HttpRequest request) {
    cleanRequestHttpData(request);
  }

  /** Another name for {@link #cleanAllHttpData}. */
  default void cleanAllHttpDatas() {
    cleanAllHttpData();
  }
}
