package io.eddy.handler.codec.http.multipart;

import java.io.IOException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** A part that is kept in a file, whatever its size. */
public abstract class AbstractDiskHttpData extends AbstractHttpData {
  protected AbstractDiskHttpData(String name, @Nullable Charset charset, long size) {
    super(name, charset, size, Storage.NEVER_IN_MEMORY);
  }

  /** Null for the JVM's temporary directory. */
  protected abstract @Nullable String getBaseDirectory();

  /** The start of the temporary file's name. */
  protected abstract String getPrefix();

  /** The end of the temporary file's name, unless there is a {@link #getDiskFilename}. */
  protected abstract String getPostfix();

  /** A word to end the temporary file's name with, or null. */
  protected abstract @Nullable String getDiskFilename();

  /** Whether a file that is still in use when the JVM exits is removed. */
  protected abstract boolean deleteOnExit();

  @Override
  TemporaryFiles.Lease createFile() throws IOException {
    String word = getDiskFilename();
    // A subclass may answer with a peer's text.
    String suffix = word == null ? getPostfix() : '_' + word.replaceAll("[^\\w.]", "_");
    return TemporaryFiles.create(getBaseDirectory(), getPrefix(), suffix, deleteOnExit());
  }
}
