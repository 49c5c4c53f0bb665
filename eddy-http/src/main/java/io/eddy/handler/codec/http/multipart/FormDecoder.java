package io.eddy.handler.codec.http.multipart;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.handler.codec.http.HttpContent;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.LastHttpContent;
import io.eddy.handler.codec.http.multipart.HttpPostRequestDecoder.EndOfDataDecoderException;
import io.eddy.handler.codec.http.multipart.HttpPostRequestDecoder.ErrorDataDecoderException;
import io.eddy.handler.codec.http.multipart.HttpPostRequestDecoder.NotEnoughDataDecoderException;
import io.eddy.handler.codec.http.multipart.HttpPostRequestDecoder.TooLongFormFieldException;
import io.eddy.handler.codec.http.multipart.HttpPostRequestDecoder.TooManyFormFieldsException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The work of the public decoders: it turns what a parser finds into parts, and owns them.
 *
 * <p>It is public only because javac infers it as the common supertype of its subclasses.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know @hidden.
public abstract class FormDecoder implements InterfaceHttpPostRequestDecoder {
  static final int MAX_FIELDS = 10_000;
  static final int MAX_BUFFERED_BYTES = 64 << 10;

  /** What a form's names and types may take on average, if it has the most fields allowed. */
  private static final int LABEL_CHARS_PER_FIELD = 400;

  /** An aggregated body is copied out in pieces of this size. */
  private static final int PIECE = 64 << 10;

  private final HttpDataFactory factory;
  private final HttpRequest request;
  private final int maxFields;
  private final int maxBufferedBytes;
  private final FormParser parser;
  private final List<InterfaceHttpData> parts = new ArrayList<>();
  private final Map<String, List<InterfaceHttpData>> byName =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** The parts that the factory has not released for us. */
  private final Set<InterfaceHttpData> owned = Collections.newSetFromMap(new IdentityHashMap<>());

  private @Nullable HttpData partial;
  private @Nullable RuntimeException failure;
  private int fields;
  private int handedOut;
  private int discardThreshold = 10 << 20;
  private boolean ended;
  private boolean throwsAtEnd;
  private boolean destroyed;

  FormDecoder(
      HttpDataFactory factory,
      HttpRequest request,
      Charset charset,
      int maxFields,
      int maxBufferedBytes,
      boolean multipart) {
    this.factory = requireNonNull(factory, "factory");
    this.request = requireNonNull(request, "request");
    this.maxFields = maxFields;
    this.maxBufferedBytes = maxBufferedBytes;
    requireNonNull(charset, "charset");
    try {
      parser =
          multipart
              ? new MultipartParser(
                  new Assembler(), charset, contentType(request).get("boundary"), null)
              : new UrlEncodedParser(new Assembler(), charset);
    } catch (IllegalArgumentException malformed) {
      throw malformed(malformed);
    }
    if (!(request instanceof HttpContent whole)) return;
    try {
      offer(whole);
    } catch (RuntimeException refused) {
      releaseParts(); // The caller gets no decoder to destroy.
      throw refused;
    }
  }

  static HeaderValue contentType(HttpRequest request) {
    return HeaderValue.parse(
        Objects.toString(request.headers().get(HttpHeaderNames.CONTENT_TYPE), ""));
  }

  private static ErrorDataDecoderException malformed(IllegalArgumentException cause) {
    return new ErrorDataDecoderException("The form is malformed: " + cause.getMessage(), cause);
  }

  private final class Assembler implements FormParser.Sink {
    private long labelChars;
    private long bytesInMemory;

    @Override
    public void beginField(String name, Charset charset, long announcedLength) {
      count(name.length());
      HttpData field =
          announcedLength > 0
              ? factory.createAttribute(request, name, announcedLength)
              : factory.createAttribute(request, name);
      begin(field);
      field.setCharset(charset);
    }

    @Override
    public void beginFile(
        String name,
        String filename,
        String type,
        String encoding,
        Charset charset,
        long announcedLength) {
      count(name.length() + filename.length() + type.length() + encoding.length());
      begin(
          factory.createFileUpload(
              request, name, filename, type, encoding, charset, announcedLength));
    }

    private void count(int chars) {
      if (maxFields <= 0) return;
      if (++fields > maxFields) throw new TooManyFormFieldsException(maxFields);
      labelChars += chars;
      long most = (long) LABEL_CHARS_PER_FIELD * Math.max(maxFields, MAX_FIELDS);
      if (labelChars > most)
        throw new ErrorDataDecoderException(
            "The form's names and types exceed "
                + most
                + " characters. Raise maxFields to allow more");
    }

    private void begin(HttpData part) {
      partial = part;
      owned.add(part);
      if (part instanceof AbstractHttpData own) own.storage.follow(bytesInMemory);
    }

    @Override
    public void content(byte[] bytes, boolean last) throws IOException {
      HttpData part = requireNonNull(partial);
      // Never pooled or reused: a framework's part may keep the buffer, and not release it.
      part.addContent(Unpooled.wrappedBuffer(bytes), last);
      if (!last) return;
      if (part instanceof AbstractHttpData own && own.storage.isInMemory())
        bytesInMemory += own.size;
      partial = null;
      owned.remove(part); // A subclass that does not pass it on to addHttpData takes it over.
      addHttpData(part);
    }
  }

  /** Gets each finished part, and lists it. */
  protected void addHttpData(InterfaceHttpData data) {
    parts.add(data);
    owned.add(data);
    byName.computeIfAbsent(data.getName(), _ -> new ArrayList<>(1)).add(data);
  }

  @Override
  public InterfaceHttpPostRequestDecoder offer(HttpContent content) {
    checkNotDestroyed();
    if (failure != null) throw failure;
    if (ended) return this;
    try {
      if (content.decoderResult().isFailure())
        throw new ErrorDataDecoderException(
            "The form's body is broken or cut short",
            requireNonNull(content.decoderResult().cause()));
      decode(content.content(), content instanceof LastHttpContent);
      return this;
    } catch (IOException unstored) {
      throw fail(new ErrorDataDecoderException(unstored));
    } catch (IllegalArgumentException malformed) {
      throw fail(malformed(malformed));
    } catch (RuntimeException other) {
      throw fail(other);
    }
  }

  private void decode(ByteBuf bytes, boolean last) throws IOException {
    // As on Netty, a multipart body that closes in its last content ends without the exception.
    throwsAtEnd = !(parser instanceof MultipartParser multipart) || multipart.isClosed();
    int at = bytes.readerIndex();
    do {
      int length = Math.min(PIECE, bytes.writerIndex() - at);
      String piece = bytes.toString(at, length, ISO_8859_1);
      at += length;
      parser.parse(piece, last && at == bytes.writerIndex());
      if (maxBufferedBytes > 0 && parser.buffered() > maxBufferedBytes)
        throw new TooLongFormFieldException(maxBufferedBytes);
    } while (at < bytes.writerIndex());
    ended = last;
  }

  private RuntimeException fail(RuntimeException cause) {
    failure = cause;
    // It stays the partial one, so that a framework can tell its reader of the failure.
    if (partial != null && owned.remove(partial)) {
      factory.removeHttpDataFromClean(request, partial);
      if (partial.refCnt() > 0) partial.release();
    }
    return cause;
  }

  private void checkNotDestroyed() {
    if (destroyed) throw new IllegalStateException("The decoder has been destroyed");
  }

  private void checkEnded() {
    checkNotDestroyed();
    if (!ended)
      throw new NotEnoughDataDecoderException("The form's body has not been read to its end");
  }

  private void releaseParts() {
    cleanFiles();
    for (InterfaceHttpData part : owned) {
      if (part.refCnt() > 0) part.release();
    }
    owned.clear();
    partial = null;
  }

  @Override
  public boolean isMultipart() {
    return parser instanceof MultipartParser;
  }

  @Override
  public void setDiscardThreshold(int discardThreshold) {
    if (discardThreshold < 0) throw new IllegalArgumentException("discardThreshold is negative");
    this.discardThreshold = discardThreshold;
  }

  @Override
  public int getDiscardThreshold() {
    return discardThreshold;
  }

  @Override
  public List<InterfaceHttpData> getBodyHttpDatas() {
    checkEnded();
    return parts;
  }

  @Override
  public @Nullable List<InterfaceHttpData> getBodyHttpDatas(String name) {
    checkEnded();
    return byName.get(name);
  }

  @Override
  public @Nullable InterfaceHttpData getBodyHttpData(String name) {
    List<InterfaceHttpData> named = getBodyHttpDatas(name);
    return named == null ? null : named.getFirst();
  }

  @Override
  public boolean hasNext() {
    checkNotDestroyed();
    if (handedOut < parts.size()) return true;
    if (ended && throwsAtEnd) throw new EndOfDataDecoderException();
    return false;
  }

  @Override
  public @Nullable InterfaceHttpData next() {
    return hasNext() ? parts.get(handedOut++) : null;
  }

  @Override
  public @Nullable InterfaceHttpData currentPartialHttpData() {
    return partial;
  }

  @Override
  public void destroy() {
    if (destroyed) return;
    releaseParts();
    destroyed = true;
  }

  @Override
  public void cleanFiles() {
    checkNotDestroyed();
    // Only the counts show which parts a factory released. A second release would take the
    // reference of someone who retained one.
    var before = new IdentityHashMap<InterfaceHttpData, Integer>();
    owned.forEach(part -> before.put(part, part.refCnt()));
    factory.cleanRequestHttpData(request);
    before.forEach((part, count) -> {
      if (part.refCnt() < count) owned.remove(part);
    });
  }

  @Override
  public void removeHttpDataFromClean(InterfaceHttpData data) {
    checkNotDestroyed();
    factory.removeHttpDataFromClean(request, data);
  }
}
