package io.eddy.handler.codec.http.multipart;

import java.io.File;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes files that are removed even if their owner forgets to. Any thread may use it. */
final class TemporaryFiles {
  static final Cleaner CLEANER =
      Cleaner.create(Thread.ofVirtual().name("eddy-form-cleaner").factory());

  private static final System.Logger LOG = System.getLogger(TemporaryFiles.class.getName());

  /** File.deleteOnExit never forgets a name, so it is told only of those left at exit. */
  private static final Set<Path> DELETE_AT_EXIT = ConcurrentHashMap.newKeySet();

  private static volatile boolean exiting;

  static {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(TemporaryFiles::exit, "eddy-form-files"));
    } catch (IllegalStateException _) {
      exiting = true;
    }
  }

  /** The file goes when {@code removal} is run, or when the {@code file} object is unreachable. */
  record Lease(File file, Cleaner.Cleanable removal) {}

  private TemporaryFiles() {}

  /** The file has a random name, and only its owner may read it. */
  static Lease create(@Nullable String directory, String prefix, String suffix, boolean atExit)
      throws IOException {
    Path path =
        directory == null
            ? Files.createTempFile(prefix, suffix)
            : Files.createTempFile(Path.of(directory), prefix, suffix);
    File file = path.toFile();
    if (atExit) DELETE_AT_EXIT.add(path);
    if (atExit && exiting) file.deleteOnExit();
    return new Lease(file, CLEANER.register(file, () -> remove(path)));
  }

  private static void remove(Path path) {
    try {
      Files.deleteIfExists(path);
      DELETE_AT_EXIT.remove(path);
    } catch (IOException failure) {
      LOG.log(System.Logger.Level.WARNING, "Cannot remove the temporary file " + path, failure);
    }
  }

  /** The JDK deletes after every hook has ended, so a server that is draining keeps its uploads. */
  private static void exit() {
    exiting = true;
    DELETE_AT_EXIT.forEach(path -> path.toFile().deleteOnExit());
  }
}
