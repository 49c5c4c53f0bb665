package io.eddy.examples.replicatedlog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;

/**
 * What a replica must not forget: its term, its vote and its entries. Each change is one line at
 * the end of a file, behind its checksum, and is durable before it shows. If the disk is full, a
 * change throws an {@link UncheckedIOException} and nothing has changed.
 */
public class Journal implements AutoCloseable {
  static final String NOBODY = "-";

  private static final int CHECKSUM_LENGTH = 8;

  private final FileChannel file;
  private final List<Entry> entries = new ArrayList<>();
  private long term;
  private String vote = NOBODY;

  /** Where the last whole line ends. */
  private int end;

  @SuppressWarnings("this-escape") // The methods that it calls use no state.
  public Journal(Path path) throws IOException {
    file = FileChannel.open(path, CREATE, WRITE);
    byte[] bytes = Files.readAllBytes(path);
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] != '\n') continue;
      String line = new String(bytes, end, i - end, UTF_8);
      if (!isIntact(line)) break;
      apply(line.substring(CHECKSUM_LENGTH));
      end = i + 1;
    }
    file.truncate(end);
    // The last process may have died between a write and its force.
    file.force(false);
    try (FileChannel directory = FileChannel.open(path.toAbsolutePath().getParent())) {
      directory.force(true);
    }
  }

  long term() {
    return term;
  }

  String vote() {
    return vote;
  }

  int size() {
    return entries.size();
  }

  /** Entries are numbered from 1. */
  Entry entry(int index) {
    return entries.get(index - 1);
  }

  long termAt(int index) {
    return index == 0 ? 0 : entry(index).term();
  }

  void setVote(long newTerm, String candidate) {
    append("VOTE " + newTerm + " " + candidate);
  }

  /** Drops the entries from this index on, and adds this one. */
  void setEntry(int index, Entry entry) {
    append("ENTRY " + index + " " + entry.term() + " " + entry.value());
  }

  private void append(String change) {
    String stored = stored(change);
    ByteBuffer line = UTF_8.encode(checksum(stored) + stored + "\n");
    try {
      while (line.hasRemaining()) file.write(line, end + (long) line.position());
      if (mustForce(change)) file.force(false);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    end += line.limit();
    apply(change);
  }

  private void apply(String change) {
    String[] words = change.split(" ", 4);
    if (words[0].equals("VOTE")) {
      term = Long.parseLong(words[1]);
      vote = words[2];
    } else {
      entries.subList(Integer.parseInt(words[1]) - 1, entries.size()).clear();
      entries.add(new Entry(Long.parseLong(words[2]), words[3]));
    }
  }

  private static String checksum(String text) {
    var crc = new CRC32();
    crc.update(text.getBytes(UTF_8));
    return HexFormat.of().toHexDigits((int) crc.getValue());
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  // The test overrides each of these to plant a bug.

  String stored(String change) {
    return change;
  }

  boolean mustForce(String change) {
    return true;
  }

  /** A crash can leave a line whose end has reached the disk, but not its start. */
  boolean isIntact(String line) {
    return line.length() > CHECKSUM_LENGTH
        && line.startsWith(checksum(line.substring(CHECKSUM_LENGTH)));
  }
}
