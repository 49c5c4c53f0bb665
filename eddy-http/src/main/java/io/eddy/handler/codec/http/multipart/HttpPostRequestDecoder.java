package io.eddy.handler.codec.http.multipart;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.handler.codec.DecoderException;
import io.eddy.handler.codec.http.HttpRequest;
import java.nio.charset.Charset;

/**
 * Decodes a form of either kind, by its {@code Content-Type}. {@link
 * InterfaceHttpPostRequestDecoder} has the rules.
 *
 * {@snippet :
 * class Form extends SimpleChannelInboundHandler<FullHttpRequest> {
 *   protected void channelRead0(ChannelHandlerContext ctx, FullHttpRequest request) {
 *     var form = new HttpPostRequestDecoder(request);
 *     try {
 *       form.getBodyHttpDatas().forEach(part -> System.out.println(part.getName()));
 *     } finally {
 *       form.destroy();
 *     }
 *   }
 * }
 * }
 */
public class HttpPostRequestDecoder extends FormDecoder implements InterfaceHttpPostRequestDecoder {
  public HttpPostRequestDecoder(HttpRequest request) {
    this(new DefaultHttpDataFactory(), request);
  }

  public HttpPostRequestDecoder(HttpDataFactory factory, HttpRequest request) {
    this(factory, request, UTF_8);
  }

  public HttpPostRequestDecoder(HttpDataFactory factory, HttpRequest request, Charset charset) {
    this(factory, request, charset, FormDecoder.MAX_FIELDS, FormDecoder.MAX_BUFFERED_BYTES);
  }

  /**
   * Decodes a full request at once. A limit that is not positive is no limit.
   *
   * @param maxFields the most parts, files included
   * @param maxBufferedBytes the most that is held of an unfinished name, or of a part's headers
   */
  public HttpPostRequestDecoder(
      HttpDataFactory factory,
      HttpRequest request,
      Charset charset,
      int maxFields,
      int maxBufferedBytes) {
    super(factory, request, charset, maxFields, maxBufferedBytes, isFormData(request));
  }

  public HttpPostRequestDecoder(HttpRequest request, int maxFields, int maxBufferedBytes) {
    this(new DefaultHttpDataFactory(), request, UTF_8, maxFields, maxBufferedBytes);
  }

  /** Whether the request is {@code multipart/form-data}, and names a boundary. */
  public static boolean isMultipart(HttpRequest request) {
    return isFormData(request) && contentType(request).get("boundary") != null;
  }

  private static boolean isFormData(HttpRequest request) {
    return contentType(request).token().equals("multipart/form-data");
  }

  /** The body is malformed or cut short, or a part could not be stored. */
  public static class ErrorDataDecoderException extends DecoderException {
    private static final long serialVersionUID = 1L;

    public ErrorDataDecoderException() {}

    public ErrorDataDecoderException(String message) {
      super(message);
    }

    public ErrorDataDecoderException(Throwable cause) {
      super(cause);
    }

    public ErrorDataDecoderException(String message, Throwable cause) {
      super(message, cause);
    }
  }

  /** The whole form was asked for before its last content. */
  public static class NotEnoughDataDecoderException extends DecoderException {
    private static final long serialVersionUID = 1L;

    public NotEnoughDataDecoderException() {}

    public NotEnoughDataDecoderException(String message) {
      super(message);
    }

    public NotEnoughDataDecoderException(Throwable cause) {
      super(cause);
    }

    public NotEnoughDataDecoderException(String message, Throwable cause) {
      super(message, cause);
    }
  }

  /** Every part has been handed out. */
  public static class EndOfDataDecoderException extends DecoderException {
    private static final long serialVersionUID = 1L;

    public EndOfDataDecoderException() {}
  }

  /** The form has more parts than the limit. */
  public static final class TooManyFormFieldsException extends DecoderException {
    private static final long serialVersionUID = 1L;

    public TooManyFormFieldsException() {}

    TooManyFormFieldsException(int limit) {
      super("The form has more than " + limit + " fields (maxFields)");
    }
  }

  /** A field's name, or a part's headers, are longer than the limit. */
  public static final class TooLongFormFieldException extends DecoderException {
    private static final long serialVersionUID = 1L;

    public TooLongFormFieldException() {}

    TooLongFormFieldException(int limit) {
      super("A field's name or headers are longer than " + limit + " bytes (maxBufferedBytes)");
    }
  }
}
