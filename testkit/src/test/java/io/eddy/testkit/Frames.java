package io.eddy.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;

/** A scripted HTTP/2 client, for the tests in which a peer stalls. It opens no window by itself. */
public final class Frames {
  public static final int DATA = 0;
  public static final int HEADERS = 1;
  public static final int RESET = 3;
  public static final int PING = 6;
  public static final int GOAWAY = 7;
  public static final int WINDOW_UPDATE = 8;
  public static final int END_STREAM = 1;

  private static final int SETTINGS = 4;
  private static final int END_HEADERS = 4;

  /** The payload has a character for each byte. */
  public record Frame(int type, int flags, int stream, String payload) {}

  private final Socket socket;

  public Frames(Socket socket) throws IOException {
    this.socket = socket;
    socket.setSoTimeout((int) Await.PATIENCE.toMillis());
    socket.getOutputStream().write("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes(ISO_8859_1));
    send(SETTINGS, 0, 0, "");
  }

  public void send(int type, int flags, int stream, String payload) throws IOException {
    var frame = ByteBuffer.allocate(9 + payload.length()).putInt(payload.length() << 8 | type);
    frame.put((byte) flags).putInt(stream).put(payload.getBytes(ISO_8859_1));
    socket.getOutputStream().write(frame.array());
  }

  public void request(int stream, String method, String path, boolean end) throws IOException {
    var block = new StringBuilder();
    for (String text :
        List.of(":method", method, ":scheme", "https", ":authority", "site", ":path", path)) {
      if (text.startsWith(":")) block.append('\0'); // A literal field, by RFC 7541 section 6.2.2.
      block.append((char) text.length()).append(text);
    }
    send(HEADERS, END_HEADERS | (end ? END_STREAM : 0), stream, block.toString());
  }

  public Frame next() throws IOException {
    var in = new DataInputStream(socket.getInputStream());
    int first = in.readInt();
    return new Frame(
        first & 0xff,
        in.readUnsignedByte(),
        in.readInt(),
        new String(in.readNBytes(first >>> 8), ISO_8859_1));
  }

  /** Skips frames of other types. */
  public Frame next(int type) throws IOException {
    Frame frame = next();
    while (frame.type() != type) frame = next();
    return frame;
  }

  /** Pings without a pause, so that only a server that discounts pings ever sends this GOAWAY. */
  public Frame pingUntilGoAway() throws IOException {
    long deadline = System.nanoTime() + Await.PATIENCE.toNanos();
    while (System.nanoTime() - deadline < 0) {
      send(PING, 0, 0, "12345678");
      Frame frame = next();
      while (frame.type() != PING && frame.type() != GOAWAY) frame = next();
      if (frame.type() == GOAWAY) return frame;
    }
    throw new AssertionError("No GOAWAY came");
  }
}
