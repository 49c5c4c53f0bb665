package io.eddy.handler.codec.http.multipart;

import io.eddy.handler.codec.http.HttpRequest;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Makes the parts of forms, and so decides where their content is kept. */
public interface HttpDataFactory {
  /** The most bytes in each part that is made from now on. Negative for no limit. */
  void setMaxLimit(long max);

  Attribute createAttribute(HttpRequest request, String name);

  Attribute createAttribute(HttpRequest request, String name, long definedSize);

  Attribute createAttribute(HttpRequest request, String name, String value);

  FileUpload createFileUpload(
      HttpRequest request,
      String name,
      String filename,
      String contentType,
      @Nullable String contentTransferEncoding,
      @Nullable Charset charset,
      long size);

  /** Spares a part from the cleaning methods. */
  void removeHttpDataFromClean(HttpRequest request, InterfaceHttpData data);

  /** Releases the request's parts that may have a file. */
  void cleanRequestHttpData(HttpRequest request);

  /** The same for every request. */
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
