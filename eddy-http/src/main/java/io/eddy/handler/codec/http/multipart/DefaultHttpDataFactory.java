package io.eddy.handler.codec.http.multipart;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.handler.codec.http.HttpRequest;
import java.io.IOException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * Keeps parts in memory, on disk or, by default, in memory until they pass {@link #MINSIZE}. Once
 * it is set up, any thread may use it.
 */
public class DefaultHttpDataFactory implements HttpDataFactory {
  /** The largest part that stays in memory by default. */
  public static final long MINSIZE = 16 << 10;

  /** No limit on a part's size, which is the default. */
  public static final long MAXSIZE = -1;

  private final PartsByRequest made = new PartsByRequest();
  private final long threshold;
  private final Charset charset;
  private long maxSize = MAXSIZE;
  private @Nullable String baseDir;
  private boolean deleteOnExit = true;

  public DefaultHttpDataFactory() {
    this(UTF_8);
  }

  public DefaultHttpDataFactory(Charset charset) {
    this(MINSIZE, charset);
  }

  /** Keeps every part on disk, or every part in memory. */
  public DefaultHttpDataFactory(boolean useDisk) {
    this(useDisk, UTF_8);
  }

  public DefaultHttpDataFactory(boolean useDisk, Charset charset) {
    this(useDisk ? Storage.NEVER_IN_MEMORY : Storage.ALWAYS_IN_MEMORY, charset);
  }

  /** Moves a part to disk once it is larger than this. */
  public DefaultHttpDataFactory(long minSize) {
    this(minSize, UTF_8);
  }

  public DefaultHttpDataFactory(long minSize, Charset charset) {
    threshold = minSize;
    this.charset = charset;
  }

  /** Where temporary files go. Null for the default. */
  public void setBaseDir(@Nullable String baseDir) {
    this.baseDir = baseDir;
  }

  /** Whether files that are still in use when the JVM exits are removed, as they are by default. */
  public void setDeleteOnExit(boolean deleteOnExit) {
    this.deleteOnExit = deleteOnExit;
  }

  @Override
  public void setMaxLimit(long max) {
    maxSize = max;
  }

  @Override
  public Attribute createAttribute(HttpRequest request, String name) {
    return attribute(request, name, 0);
  }

  @Override
  public Attribute createAttribute(HttpRequest request, String name, long definedSize) {
    return attribute(request, name, definedSize);
  }

  @Override
  public Attribute createAttribute(HttpRequest request, String name, String value) {
    Attribute attribute = attribute(request, name, 0);
    try {
      attribute.setValue(value);
      return attribute;
    } catch (IOException failure) {
      attribute.release();
      throw new IllegalArgumentException(failure);
    }
  }

  private Attribute attribute(HttpRequest request, String name, long size) {
    if (threshold == Storage.ALWAYS_IN_MEMORY)
      return adopt(request, new MemoryAttribute(name, size, charset));
    return adopt(
        request,
        threshold < 0
            ? new DiskAttribute(name, size, charset, baseDir, deleteOnExit)
            : new MixedAttribute(name, size, threshold, charset, baseDir, deleteOnExit));
  }

  @Override
  public FileUpload createFileUpload(
      HttpRequest request,
      String name,
      String filename,
      String contentType,
      @Nullable String contentTransferEncoding,
      @Nullable Charset charset,
      long size) {
    if (threshold == Storage.ALWAYS_IN_MEMORY)
      return adopt(
          request,
          new MemoryFileUpload(
              name, filename, contentType, contentTransferEncoding, charset, size));
    return adopt(
        request,
        threshold < 0
            ? new DiskFileUpload(
                name,
                filename,
                contentType,
                contentTransferEncoding,
                charset,
                size,
                baseDir,
                deleteOnExit)
            : new MixedFileUpload(
                name,
                filename,
                contentType,
                contentTransferEncoding,
                charset,
                size,
                threshold,
                baseDir,
                deleteOnExit));
  }

  private <T extends HttpData> T adopt(HttpRequest request, T part) {
    part.setMaxSize(maxSize);
    if (threshold != Storage.ALWAYS_IN_MEMORY) made.add(request, part);
    return part;
  }

  @Override
  public void removeHttpDataFromClean(HttpRequest request, InterfaceHttpData data) {
    made.remove(request, data);
  }

  @Override
  public void cleanRequestHttpData(HttpRequest request) {
    made.release(request);
  }

  @Override
  public void cleanAllHttpData() {
    made.releaseAll();
  }
}
