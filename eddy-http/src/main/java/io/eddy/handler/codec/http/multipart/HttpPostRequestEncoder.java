package io.eddy.handler.codec.http.multipart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.http.DefaultFullHttpRequest;
import io.eddy.handler.codec.http.DefaultHttpContent;
import io.eddy.handler.codec.http.DefaultHttpRequest;
import io.eddy.handler.codec.http.EmptyHttpHeaders;
import io.eddy.handler.codec.http.FullHttpRequest;
import io.eddy.handler.codec.http.HttpContent;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpUtil;
import io.eddy.handler.codec.http.LastHttpContent;
import io.eddy.handler.stream.ChunkedInput;
import io.eddy.handler.stream.ChunkedWriteHandler;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Writes a form. Add the parts and write what {@link #finalizeRequest} returns. Then, if {@link
 * #isChunked}, write this through a {@link ChunkedWriteHandler}. One thread at a time may use it,
 * and that thread reads the files.
 */
public class HttpPostRequestEncoder implements ChunkedInput<HttpContent> {
  /** How a URL-encoded form is escaped. A multipart body follows RFC 7578 in every mode. */
  public enum EncoderMode {
    /** As browsers do: a space is a plus sign. */
    RFC1738,
    /** As OAuth needs: everything but the unreserved characters is a percent escape. */
    RFC3986,
    /** The same as {@link #RFC1738}. */
    HTML5
  }

  /** Also the longest URL-encoded form that goes with its head, as on Netty. */
  private static final int CHUNK = 8096;

  private final HttpDataFactory factory;
  private final HttpRequest request;
  private final boolean multipart;
  private final Charset charset;
  private final EncoderMode mode;
  private final List<InterfaceHttpData> parts = new ArrayList<>();
  private @Nullable FormBody body;
  private long progress;
  private boolean chunked;
  private boolean ended;

  public HttpPostRequestEncoder(HttpRequest request, boolean multipart)
      throws ErrorDataEncoderException {
    this(new DefaultHttpDataFactory(), request, multipart);
  }

  public HttpPostRequestEncoder(HttpDataFactory factory, HttpRequest request, boolean multipart)
      throws ErrorDataEncoderException {
    this(factory, request, multipart, UTF_8, EncoderMode.RFC1738);
  }

  public HttpPostRequestEncoder(
      HttpDataFactory factory,
      HttpRequest request,
      boolean multipart,
      Charset charset,
      EncoderMode mode)
      throws ErrorDataEncoderException {
    this.factory = requireNonNull(factory, "factory");
    this.request = requireNonNull(request, "request");
    this.multipart = multipart;
    this.charset = requireNonNull(charset, "charset");
    this.mode = mode;
    if (request.method().equals(HttpMethod.TRACE))
      throw new ErrorDataEncoderException("A TRACE request cannot have a body");
  }

  /**
   * Has the factory release the parts that it made. Call it once the body is sent, or has failed.
   */
  public void cleanFiles() {
    factory.cleanRequestHttpData(request);
  }

  public boolean isMultipart() {
    return multipart;
  }

  public List<InterfaceHttpData> getBodyListAttributes() {
    return parts;
  }

  /** Replaces the parts. */
  public void setBodyHttpDatas(List<InterfaceHttpData> datas) throws ErrorDataEncoderException {
    checkOpen();
    List<InterfaceHttpData> given = List.copyOf(datas);
    parts.clear();
    for (InterfaceHttpData data : given) addBodyHttpData(data);
  }

  public void addBodyAttribute(String name, @Nullable String value)
      throws ErrorDataEncoderException {
    addBodyHttpData(factory.createAttribute(request, name, value == null ? "" : value));
  }

  public void addBodyFileUpload(
      String name, File file, @Nullable String contentType, boolean isText)
      throws ErrorDataEncoderException {
    addBodyFileUpload(name, file.getName(), file, contentType, isText);
  }

  /** The file stays the caller's. A URL-encoded form carries only its name. */
  public void addBodyFileUpload(
      String name,
      @Nullable String filename,
      File file,
      @Nullable String contentType,
      boolean isText)
      throws ErrorDataEncoderException {
    String type =
        contentType != null ? contentType : isText ? "text/plain" : "application/octet-stream";
    FileUpload upload =
        factory.createFileUpload(
            request,
            name,
            filename == null ? "" : filename,
            type,
            isText ? null : "binary",
            null,
            file.length());
    try {
      upload.setContent(file);
    } catch (IOException unreadable) {
      throw new ErrorDataEncoderException(unreadable);
    }
    addBodyHttpData(upload);
  }

  public void addBodyFileUploads(String name, File[] files, String[] contentTypes, boolean[] isText)
      throws ErrorDataEncoderException {
    if (files.length != contentTypes.length || files.length != isText.length)
      throw new IllegalArgumentException("The arrays differ in length");
    for (int i = 0; i < files.length; i++)
      addBodyFileUpload(name, files[i], contentTypes[i], isText[i]);
  }

  /** Adds a field or an upload, which the encoder does not release. */
  public void addBodyHttpData(InterfaceHttpData data) throws ErrorDataEncoderException {
    checkOpen();
    if (!(requireNonNull(data, "data") instanceof Attribute || data instanceof FileUpload))
      throw new ErrorDataEncoderException("A part must be an Attribute or a FileUpload");
    parts.add(data);
  }

  private void checkOpen() throws ErrorDataEncoderException {
    if (body != null) throw new ErrorDataEncoderException("The request has been finalized");
  }

  /** Sets the request's headers, and returns what to write: a full request unless it is chunked. */
  public HttpRequest finalizeRequest() throws ErrorDataEncoderException {
    checkOpen();
    try {
      String type = "application/x-www-form-urlencoded";
      if (multipart) {
        // Unguessable, so that no content can hold it.
        String boundary = UUID.randomUUID().toString().replace("-", "");
        type = "multipart/form-data; boundary=" + boundary;
        body = FormBody.multipart(parts, charset, boundary);
      } else {
        body = FormBody.urlEncoded(parts, charset, mode == EncoderMode.RFC3986);
      }
      request.headers().set(HttpHeaderNames.CONTENT_TYPE, type);
      chunked = multipart || body.length() > CHUNK;
      HttpUtil.setTransferEncodingChunked(request, chunked);
      if (!chunked) return withWholeBody(body);
      return new DefaultHttpRequest(
          request.protocolVersion(), request.method(), request.uri(), request.headers());
    } catch (IOException | IllegalArgumentException failure) {
      throw new ErrorDataEncoderException(failure);
    }
  }

  private FullHttpRequest withWholeBody(FormBody form) throws IOException {
    HttpUtil.setContentLength(request, form.length());
    ByteBuf bytes = Unpooled.wrappedBuffer(new byte[(int) form.length()]).clear();
    form.read(bytes, bytes.capacity());
    if (request instanceof FullHttpRequest full
        && full.content().maxCapacity() >= bytes.capacity()) {
      full.content().clear().writeBytes(bytes);
      return full;
    }
    return new DefaultFullHttpRequest(
        request.protocolVersion(),
        request.method(),
        request.uri(),
        bytes,
        request.headers(),
        EmptyHttpHeaders.INSTANCE);
  }

  /** Whether the body must be written after the finalized request. */
  public boolean isChunked() {
    return chunked;
  }

  @Override
  public @Nullable HttpContent readChunk(ChannelHandlerContext ctx) throws Exception {
    return readChunk(ctx.alloc());
  }

  @Override
  public @Nullable HttpContent readChunk(ByteBufAllocator allocator) throws Exception {
    if (ended) return null;
    if (body == null) throw new ErrorDataEncoderException("Call finalizeRequest first");
    // Frameworks wrap the chunks and never release them, so they are not pooled.
    int size = chunked ? Math.clamp(body.length() - progress, 0, CHUNK) : 0;
    ended = size == 0;
    ByteBuf chunk = Unpooled.wrappedBuffer(new byte[size]).clear();
    try {
      body.read(chunk, size);
    } catch (IOException unreadable) {
      throw new ErrorDataEncoderException(unreadable);
    }
    progress += size;
    return ended ? LastHttpContent.EMPTY_LAST_CONTENT : new DefaultHttpContent(chunk);
  }

  @Override
  public boolean isEndOfInput() throws Exception {
    return ended;
  }

  @Override
  public long length() {
    return body == null ? -1 : body.length();
  }

  @Override
  public long progress() {
    return progress;
  }

  /** Does nothing, as no file is kept open. The parts stay until {@link #cleanFiles}. */
  @Override
  public void close() throws Exception {}

  /** A part cannot be read or written, or the encoder was used out of order. */
  public static class ErrorDataEncoderException extends Exception {
    private static final long serialVersionUID = 1L;

    public ErrorDataEncoderException() {}

    public ErrorDataEncoderException(String message) {
      super(message);
    }

    public ErrorDataEncoderException(Throwable cause) {
      super(cause);
    }

    public ErrorDataEncoderException(String message, Throwable cause) {
      super(message, cause);
    }
  }
}
