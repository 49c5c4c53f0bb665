package io.eddy.benchmarks.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.HexFormat;

/**
 * Asks for the hello on a batch of new streams, and checks each one's status and body. Frames are
 * by RFC 9113 and headers by RFC 7541. It shares no code with either library.
 */
final class Http2Script implements Script {
  private static final int DATA = 0;
  private static final int HEADERS = 1;
  private static final int SETTINGS = 4;
  private static final int WINDOW_UPDATE = 8;
  private static final int END_STREAM = 1;
  private static final int ACK = 1;
  private static final int END_HEADERS = 4;
  private static final short INITIAL_WINDOW_SIZE = 4;
  private static final int WINDOW = 1 << 30;
  private static final int FRAME_HEAD = 9;
  private static final int LARGEST_PAYLOAD = 16 << 10;
  private static final byte STATUS_200 = (byte) 0x88;
  private static final byte[] PREFACE = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes(ISO_8859_1);

  /** GET and http from the static table, and five fields for the dynamic one. */
  private static final byte[] FIRST_BLOCK =
      ("\u0082\u0086"
              + field(4, "/plaintext")
              + field(1, "localhost")
              + field(58, "benchmark/1.0")
              + field(19, "text/html,application/xhtml+xml,text/plain;q=0.9,*/*;q=0.8")
              + field(17, "en-GB,en;q=0.9"))
          .getBytes(ISO_8859_1);

  /** The same fields by index. The dynamic table counts from 62, newest first. */
  private static final byte[] LATER_BLOCK = HexFormat.of().parseHex("8286c2c1c0bfbe");

  private final int bodySize;
  private final ByteBuffer batch;
  private final ByteBuffer input = ByteBuffer.allocate(FRAME_HEAD + LARGEST_PAYLOAD);

  /**
   * For each stream of the batch, the body's missing bytes; -1 before its head and 0 after its end.
   */
  private final int[] missing;

  private int firstStream;
  private int nextStream = 1;
  private int open;
  private int consumed;
  private boolean owesAck;

  Http2Script(Shape shape) {
    bodySize = shape.size();
    missing = new int[shape.depth()];
    batch = ByteBuffer.allocateDirect(256 + shape.depth() * (FRAME_HEAD + LATER_BLOCK.length));
  }

  private static String field(int nameIndex, String value) {
    return "" + (char) (0x40 | nameIndex) + (char) value.length() + value;
  }

  private ByteBuffer frame(int type, int flags, int stream, int length) {
    return batch.putInt(length << 8 | type).put((byte) flags).putInt(stream);
  }

  @Override
  public MemorySegment nextBatch() {
    if (open > 0) throw new IllegalStateException("The last batch is unanswered");
    batch.clear();
    if (nextStream == 1) {
      batch.put(PREFACE);
      frame(SETTINGS, 0, 0, 6).putShort(INITIAL_WINDOW_SIZE).putInt(WINDOW);
      frame(WINDOW_UPDATE, 0, 0, 4).putInt(WINDOW);
    }
    if (owesAck) frame(SETTINGS, ACK, 0, 0);
    owesAck = false;
    if (consumed > WINDOW / 2) {
      frame(WINDOW_UPDATE, 0, 0, 4).putInt(consumed);
      consumed = 0;
    }
    firstStream = nextStream;
    for (; open < missing.length; open++, nextStream += 2) {
      byte[] block = nextStream == 1 ? FIRST_BLOCK : LATER_BLOCK;
      frame(HEADERS, END_STREAM | END_HEADERS, nextStream, block.length).put(block);
      missing[open] = -1;
    }
    return MemorySegment.ofBuffer(batch.flip());
  }

  @Override
  public int check(MemorySegment received) throws IOException {
    boolean awaited = open > 0;
    for (long at = 0; at < received.byteSize(); ) {
      int length = (int) Math.min(input.remaining(), received.byteSize() - at);
      input.put(received.asSlice(at, length).asByteBuffer()).flip();
      at += length;
      while (input.remaining() >= FRAME_HEAD) {
        int payload = input.getInt(input.position()) >>> 8;
        if (payload > LARGEST_PAYLOAD) throw new IOException("Wrong reply: a frame is too long");
        if (input.remaining() < FRAME_HEAD + payload) break;
        int end = input.position() + FRAME_HEAD + payload;
        checkFrame(input.getInt() & 0xff, input.get(), input.getInt(), payload);
        input.position(end);
      }
      input.compact();
    }
    return awaited && open == 0 ? 1 : 0;
  }

  private void checkFrame(int type, int flags, int stream, int length) throws IOException {
    if (type == SETTINGS) owesAck |= flags != ACK;
    if (type == SETTINGS || type == WINDOW_UPDATE) return;
    int slot = (stream - firstStream) / 2;
    boolean asked = stream >= firstStream && stream < nextStream;
    if (asked && type == HEADERS && missing[slot] < 0 && length > 0 && input.get() == STATUS_200) {
      missing[slot] = bodySize;
    } else if (asked && type == DATA && missing[slot] > 0 && length <= missing[slot]) {
      for (int i = 0; i < length; i++) {
        if (input.get() != 'x') throw new IOException("Wrong reply: a body differs");
      }
      missing[slot] -= length;
      consumed += length;
      if (missing[slot] == 0) open--;
    } else {
      throw new IOException("Wrong reply: a frame of type " + type + " on stream " + stream);
    }
    if (((flags & END_STREAM) != 0) != (missing[slot] == 0))
      throw new IOException("Wrong reply: stream " + stream + " does not end with its body");
  }
}
