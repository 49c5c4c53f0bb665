package io.eddy.handler.codec.http.multipart;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import java.io.IOException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** A field in a temporary file. */
public class DiskAttribute extends AbstractDiskHttpData implements Attribute {
  public static final String prefix = "Attr_";
  public static final String postfix = ".att";

  /** Where files go unless a part names a directory. Null for the JVM's temporary directory. */
  @SuppressWarnings("NonFinalStaticField")
  public static @Nullable String baseDirectory;

  /** For parts that are made without saying. */
  @SuppressWarnings("NonFinalStaticField")
  public static boolean deleteOnExitTemporaryFile = true;

  private final @Nullable String baseDir;
  private final boolean deleteOnExit;

  public DiskAttribute(String name) {
    this(name, 0L, UTF_8, null, deleteOnExitTemporaryFile);
  }

  public DiskAttribute(String name, @Nullable String baseDir, boolean deleteOnExit) {
    this(name, 0L, UTF_8, baseDir, deleteOnExit);
  }

  public DiskAttribute(String name, long definedSize) {
    this(name, definedSize, UTF_8, null, deleteOnExitTemporaryFile);
  }

  public DiskAttribute(
      String name, long definedSize, @Nullable String baseDir, boolean deleteOnExit) {
    this(name, definedSize, UTF_8, baseDir, deleteOnExit);
  }

  public DiskAttribute(String name, @Nullable Charset charset) {
    this(name, 0L, charset, null, deleteOnExitTemporaryFile);
  }

  public DiskAttribute(
      String name, @Nullable Charset charset, @Nullable String baseDir, boolean deleteOnExit) {
    this(name, 0L, charset, baseDir, deleteOnExit);
  }

  public DiskAttribute(String name, long definedSize, @Nullable Charset charset) {
    this(name, definedSize, charset, null, deleteOnExitTemporaryFile);
  }

  public DiskAttribute(
      String name,
      long definedSize,
      @Nullable Charset charset,
      @Nullable String baseDir,
      boolean deleteOnExit) {
    super(name, charset, definedSize);
    this.baseDir = baseDir;
    this.deleteOnExit = deleteOnExit;
  }

  public DiskAttribute(String name, String value) throws IOException {
    this(name, value, UTF_8, null, deleteOnExitTemporaryFile);
  }

  public DiskAttribute(String name, String value, @Nullable Charset charset) throws IOException {
    this(name, value, charset, null, deleteOnExitTemporaryFile);
  }

  @SuppressWarnings("this-escape")
  public DiskAttribute(
      String name,
      String value,
      @Nullable Charset charset,
      @Nullable String baseDir,
      boolean deleteOnExit)
      throws IOException {
    this(name, charset, baseDir, deleteOnExit);
    setValue(value);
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
    return HttpDataType.Attribute;
  }

  @Override
  public String getValue() throws IOException {
    return getString(getCharset());
  }

  @Override
  public void setValue(String value) throws IOException {
    setContent(Unpooled.wrappedBuffer(value.getBytes(getCharset())));
  }

  @Override
  public Attribute replace(ByteBuf content) {
    return fill(new DiskAttribute(getName(), getCharset(), baseDir, deleteOnExit), content);
  }

  @Override
  public Attribute retain() {
    super.retain();
    return this;
  }

  @Override
  public Attribute retain(int increment) {
    super.retain(increment);
    return this;
  }

  @Override
  public Attribute touch() {
    return this;
  }

  @Override
  public Attribute touch(@Nullable Object hint) {
    return this;
  }
}
