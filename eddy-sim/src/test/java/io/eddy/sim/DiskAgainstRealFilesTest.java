package io.eddy.sim;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Seeded random calls give the same results on a simulated disk as on the real one. */
@EnabledOnOs(OS.LINUX)
class DiskAgainstRealFilesTest {
  private static final List<String> PATHS =
      List.of("", "/", "a", "/a", "a/b", "/a/b/", "a//b/c", "b", "..", "../a", "/a/../b", "a/.");
  private static final List<String> FILES = List.of("a", "b", "c", "a/a", "a/b", "b/a", "a/a/c");

  @TempDir Path real;

  private static String result(Callable<?> call) {
    try {
      return String.valueOf(call.call());
    } catch (IOException failure) {
      // Which of two reasons is given first is the kernel's choice.
      return "IOException";
    } catch (Exception failure) {
      return failure.getClass().getSimpleName();
    }
  }

  private static List<String> syntax(FileSystem files, String first, String second) {
    Path one = files.getPath(first);
    Path other = files.getPath(second);
    return Stream.<Callable<?>>of(
            one::getParent,
            one::getFileName,
            one::getRoot,
            one::getNameCount,
            one::normalize,
            () -> one.subpath(1, 2),
            () -> one.startsWith(other),
            () -> one.endsWith(other),
            () -> one.resolve(other),
            () -> one.resolveSibling(other),
            () -> one.normalize().relativize(other.normalize()),
            () -> one.equals(other),
            () -> files.getPath(first, second))
        .map(DiskAgainstRealFilesTest::result)
        .toList();
  }

  @Test
  void pathsBehaveAlike() {
    try (var sim = new Simulation(1)) {
      for (String first : PATHS) {
        for (String second : PATHS)
          assertThat(syntax(sim.host("host").disk(), first, second))
              .as("'%s' and '%s'", first, second)
              .isEqualTo(syntax(FileSystems.getDefault(), first, second));
      }
    }
  }

  @Test
  void filesBehaveAlike() throws IOException {
    try (var sim = new Simulation(1)) {
      for (int seed = 0; seed < 40; seed++) {
        Path simulated = Files.createDirectories(sim.host("host").disk().getPath("/x/" + seed));
        assertThat(history(simulated, seed))
            .containsExactlyElementsOf(
                history(Files.createDirectory(real.resolve("" + seed)), seed));
      }
    }
  }

  private static List<String> history(Path root, int seed) {
    var random = new Random(seed);
    List<String> results = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      Path one = root.resolve(FILES.get(random.nextInt(FILES.size())));
      Path other = root.resolve(FILES.get(random.nextInt(FILES.size())));
      int call = random.nextInt(14);
      long choices = random.nextLong();
      String result = result(() -> call(call, one, other, new Random(choices)));
      results.add((call + " " + one + " " + other + ": " + result).replace(root.toString(), ""));
    }
    return results;
  }

  private static Object call(int call, Path one, Path other, Random random) throws IOException {
    String text = "" + random.nextInt();
    return switch (call) {
      case 0 -> Files.writeString(one, text);
      case 1 -> Files.writeString(one, text, CREATE, APPEND);
      case 2 -> Files.writeString(one, text, CREATE_NEW);
      case 3 -> Arrays.toString(Files.readAllBytes(one));
      case 4 -> Files.createDirectories(one);
      case 5 -> Files.deleteIfExists(one);
      case 6 -> Files.move(one, other);
      case 7 -> Files.move(one, other, REPLACE_EXISTING);
      case 8 -> Files.move(one, other, ATOMIC_MOVE);
      case 9 -> Files.copy(one, other, REPLACE_EXISTING);
      case 10 -> {
        try (Stream<Path> all = Files.walk(one)) {
          yield all.sorted().map(path -> path + " " + Files.isDirectory(path)).toList();
        }
      }
      case 11 -> {
        try (DirectoryStream<Path> matches = Files.newDirectoryStream(one, "[a]*")) {
          yield matches.iterator().hasNext();
        }
      }
      default -> useAChannel(one, random);
    };
  }

  private static List<Object> useAChannel(Path file, Random random) throws IOException {
    List<Object> results = new ArrayList<>();
    try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
      for (int i = 0; i < 10; i++) {
        byte[] bytes = new byte[random.nextInt(8)];
        random.nextBytes(bytes);
        ByteBuffer[] two = {ByteBuffer.wrap(bytes), ByteBuffer.allocate(2)};
        int at = random.nextInt(20);
        var sink = new ByteArrayOutputStream();
        var source = Channels.newChannel(new ByteArrayInputStream(bytes));
        results.add(
            switch (random.nextInt(8)) {
              case 0 -> channel.write(two);
              case 1 -> channel.write(two[0], at);
              case 2 -> channel.read(two);
              case 3 -> channel.read(two[0], at);
              case 4 -> channel.truncate(at).size();
              case 5 -> channel.transferTo(at, 5, Channels.newChannel(sink));
              case 6 -> channel.transferFrom(source, at, 5);
              default -> channel.position(at).size();
            });
        results.add(
            List.of(
                channel.position(),
                two[0],
                Arrays.toString(bytes),
                Arrays.toString(sink.toByteArray())));
      }
    }
    return results;
  }
}
