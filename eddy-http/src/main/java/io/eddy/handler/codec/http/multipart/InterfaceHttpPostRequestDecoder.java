package io.eddy.handler.codec.http.multipart;

import io.eddy.handler.codec.http.HttpContent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a form as its body arrives. One thread at a time may use it, and that thread writes the
 * temporary files. The decoder owns the parts: retain one that must outlast {@link #destroy}.
 */
public interface InterfaceHttpPostRequestDecoder {
  boolean isMultipart();

  /** Sets how many bytes that are already decoded may be kept. Eddy keeps none. */
  void setDiscardThreshold(int discardThreshold);

  int getDiscardThreshold();

  /**
   * Every part, in order.
   *
   * @throws HttpPostRequestDecoder.NotEnoughDataDecoderException before the last content
   */
  List<InterfaceHttpData> getBodyHttpDatas();

  /** The parts with this name, in any case, or null. It needs the last content too. */
  @Nullable List<InterfaceHttpData> getBodyHttpDatas(String name);

  /** The first part with this name, in any case, or null. It needs the last content too. */
  @Nullable InterfaceHttpData getBodyHttpData(String name);

  /**
   * Decodes the next piece of the body, which the caller still releases. After a failure the
   * unfinished part is gone, and later calls fail too.
   *
   * @throws HttpPostRequestDecoder.ErrorDataDecoderException if the body is malformed or cut short,
   *     or cannot be stored
   */
  InterfaceHttpPostRequestDecoder offer(HttpContent content);

  /**
   * Whether {@link #next} has a finished part.
   *
   * @throws HttpPostRequestDecoder.EndOfDataDecoderException in place of false, possibly, once the
   *     body has ended
   */
  boolean hasNext();

  /** The next finished part, or null. It throws as {@link #hasNext} does. */
  @Nullable InterfaceHttpData next();

  /** The part that is still arriving, if any. */
  @Nullable InterfaceHttpData currentPartialHttpData();

  /** Releases the parts, which removes their files. Call it however the request ends. */
  void destroy();

  /** Has the factory release the parts that may have a file. */
  void cleanFiles();

  /** Spares a part from {@link #cleanFiles}. */
  void removeHttpDataFromClean(InterfaceHttpData data);
}
