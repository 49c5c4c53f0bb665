package io.eddy.handler.codec.http2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.testkit.Peer;
import io.eddy.testkit.TestStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/**
 * A peer that writes whatever frames a test asks for, to a socket or an embedded channel. It fails
 * the test if a stream that it has never heard of is reset.
 */
final class RawPeer {
  static final int DATA = 0;
  static final int HEADERS = 1;
  static final int PRIORITY = 2;
  static final int RESET = 3;
  static final int SETTINGS = 4;
  static final int PUSH_PROMISE = 5;
  static final int PING = 6;
  static final int GOAWAY = 7;
  static final int WINDOW_UPDATE = 8;
  static final int CONTINUATION = 9;
  static final int END_STREAM = 1;
  static final int ACK = 1;
  static final int END_HEADERS = 4;
  static final int PADDED = 8;
  static final int WINDOW = 65_535;
  static final String GET = ":method=GET|:scheme=http|:authority=a.test|:path=/";
  static final String POST = ":method=POST|:scheme=http|:authority=a.test|:path=/";
  static final byte[] PREFACE = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes(ISO_8859_1);

  /** {@code text} is what tests compare. */
  record Frame(int stream, String text) {}

  private final EmbeddedChannel embedded;
  private final Socket socket;
  private final ByteBuf unread = Unpooled.buffer();
  private final Http2HeadersDecoder hpack = new DefaultHttp2HeadersDecoder(false, 1 << 24);
  private final Set<Integer> known = new HashSet<>();
  private final Map<Integer, Long> received = new HashMap<>();
  private int prefaceLeft;

  RawPeer(EmbeddedChannel embedded) {
    this.embedded = embedded;
    socket = null;
  }

  RawPeer(Peer peer) {
    embedded = null;
    socket = peer.socket;
  }

  RawPeer startAsClient(Http2Settings settings) {
    write(PREFACE);
    return exchangeSettings(settings);
  }

  RawPeer startAsServer(Http2Settings settings) {
    prefaceLeft = PREFACE.length;
    return exchangeSettings(settings);
  }

  private RawPeer exchangeSettings(Http2Settings settings) {
    settings(settings);
    until("SETTINGS ack");
    return send(SETTINGS, ACK, 0, new byte[0]);
  }

  // Sending

  static byte[] frame(int type, int flags, int stream, byte[] payload) {
    return ByteBuffer.allocate(9 + payload.length)
        .putInt(payload.length << 8 | type)
        .put((byte) flags)
        .putInt(stream)
        .put(payload)
        .array();
  }

  /** Encodes {@code name=value|name=value} as plain literals, whatever they hold. */
  static byte[] block(String fields) {
    var out = new ByteArrayOutputStream();
    for (String field : fields.split("\\|", -1)) {
      out.write(0);
      for (String text : field.split("=", 2)) {
        out.write(Math.min(text.length(), 127));
        int rest = text.length() - 127;
        for (; rest >= 128; rest >>= 7) out.write(rest | 128);
        if (rest >= 0) out.write(rest);
        out.writeBytes(text.getBytes(ISO_8859_1));
      }
    }
    return out.toByteArray();
  }

  static byte[] ints(int... values) {
    var bytes = ByteBuffer.allocate(4 * values.length);
    bytes.asIntBuffer().put(values);
    return bytes.array();
  }

  RawPeer write(byte[] bytes) {
    try {
      if (socket != null) socket.getOutputStream().write(bytes);
      else if (embedded.isOpen())
        embedded.writeInbound(embedded.alloc().buffer().writeBytes(bytes));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return this;
  }

  /** For a stream that a test opens with {@link #write}. */
  RawPeer heardOf(int stream) {
    known.add(stream);
    return this;
  }

  RawPeer send(int type, int flags, int stream, byte[] payload) {
    if (type == HEADERS) known.add(stream);
    if (type == PUSH_PROMISE) known.add(ByteBuffer.wrap(payload).getInt());
    return write(frame(type, flags, stream, payload));
  }

  RawPeer settings(Http2Settings settings) {
    ByteBuf payload = Unpooled.buffer();
    settings.forEach((key, value) -> payload.writeChar(key).writeInt(value.intValue()));
    return send(SETTINGS, 0, 0, ByteBufUtil.getBytes(payload));
  }

  RawPeer headers(int stream, String fields, boolean isLast) {
    return headers(stream, fields, isLast, 16_384);
  }

  RawPeer headers(int stream, String fields, boolean isLast, int frameSize) {
    byte[] block = block(fields);
    for (int at = 0; at < block.length; at += frameSize) {
      int end = Math.min(block.length, at + frameSize);
      int flags = (at == 0 && isLast ? END_STREAM : 0) | (end == block.length ? END_HEADERS : 0);
      send(at == 0 ? HEADERS : CONTINUATION, flags, stream, Arrays.copyOfRange(block, at, end));
    }
    return this;
  }

  /** Sends a part of the {@link TestStream}. */
  RawPeer data(int stream, long position, int length, boolean isLast) {
    do {
      int step = Math.min(length, 16_384);
      length -= step;
      send(DATA, isLast && length == 0 ? END_STREAM : 0, stream, TestStream.bytes(position, step));
      position += step;
    } while (length > 0);
    return this;
  }

  RawPeer reset(int stream) {
    return send(RESET, 0, stream, ints((int) Http2Error.CANCEL.code()));
  }

  RawPeer window(int stream, int increment) {
    return send(WINDOW_UPDATE, 0, stream, ints(increment));
  }

  RawPeer windows(int stream, int increment) {
    return window(0, increment).window(stream, increment);
  }

  // Receiving

  /** How much data the stream has brought, all of which was the {@link TestStream}. */
  long received(int stream) {
    return received.getOrDefault(stream, 0L);
  }

  /** All that an embedded channel has sent by now, or all that a socket sends until it closes. */
  List<String> drain() {
    List<String> texts = new ArrayList<>();
    for (Frame frame; (frame = next()) != null; ) texts.add(frame.text);
    return texts;
  }

  /** Reads up to and including the first frame whose text matches. */
  List<String> until(String regex) {
    List<String> texts = new ArrayList<>();
    for (Frame frame; (frame = next()) != null; ) {
      texts.add(frame.text);
      if (frame.text.matches(regex)) return texts;
    }
    throw new AssertionError("No " + regex + " among " + texts);
  }

  /** Shows that the connection lives, and returns what came before the proof. */
  List<String> ping() {
    List<String> texts = send(PING, 0, 0, new byte[8]).until("PING ack");
    texts.removeLast();
    return texts;
  }

  Frame next() {
    if (!fill(prefaceLeft + 9)) return null;
    unread.skipBytes(prefaceLeft);
    prefaceLeft = 0;
    byte[] payload = new byte[unread.readUnsignedMedium()];
    int type = unread.readUnsignedByte();
    int flags = unread.readUnsignedByte();
    int stream = unread.readInt();
    assertThat(fill(payload.length)).as("the frame is whole").isTrue();
    unread.readBytes(payload).discardReadBytes();
    return new Frame(stream, read(type, flags, stream, payload));
  }

  private boolean fill(int length) {
    try {
      while (unread.readableBytes() < length) {
        if (socket != null) {
          if (unread.writeBytes(socket.getInputStream(), length - unread.readableBytes()) < 0)
            return false;
          continue;
        }
        embedded.runPendingTasks();
        ByteBuf sent = embedded.readOutbound();
        if (sent == null) return false;
        unread.writeBytes(sent);
        sent.release();
      }
      return true;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private String read(int type, int flags, int stream, byte[] payload) {
    ByteBuf in = Unpooled.wrappedBuffer(payload);
    String end = (flags & END_STREAM) != 0 ? " end" : "";
    String ack = (flags & ACK) != 0 ? " ack" : "";
    return switch (type) {
      case DATA -> {
        assertThat(TestStream.matches(received(stream), payload)).as("the data is right").isTrue();
        received.merge(stream, (long) payload.length, Long::sum);
        yield "DATA " + stream + " " + payload.length + end;
      }
      case HEADERS -> {
        known.add(stream);
        yield "HEADERS " + stream + " " + fields(in) + end;
      }
      case PUSH_PROMISE -> {
        known.add(in.getInt(0));
        yield "PUSH_PROMISE " + stream + " " + in.readInt() + " " + fields(in);
      }
      case RESET -> {
        assertThat(known).as("the streams that may be reset").contains(stream);
        yield "RESET " + stream + " " + Http2Error.valueOf(in.readUnsignedInt());
      }
      case SETTINGS -> "SETTINGS" + ack;
      case PING -> "PING" + ack;
      case GOAWAY ->
          ("GOAWAY "
                  + in.readInt()
                  + " "
                  + Http2Error.valueOf(in.readUnsignedInt())
                  + " "
                  + in.toString(UTF_8))
              .strip();
      case WINDOW_UPDATE -> "WINDOW " + stream + " " + in.readInt();
      default -> "FRAME " + type;
    };
  }

  private String fields(ByteBuf block) {
    try {
      return text(hpack.decodeHeaders(1, block));
    } catch (Http2Exception broken) {
      throw new AssertionError(broken);
    }
  }

  static String text(Http2Headers headers) {
    var text = new StringJoiner("|");
    for (var field : headers) text.add(field.getKey() + "=" + field.getValue());
    return text.toString();
  }

  static Http2Headers parse(String fields) {
    var headers = new DefaultHttp2Headers();
    for (String field : fields.split("\\|", -1)) {
      String[] parts = field.split("=", 2);
      headers.add(parts[0], parts[1]);
    }
    return headers;
  }

  static Http2HeadersFrame head(String fields, boolean isLast) {
    return new DefaultHttp2HeadersFrame(parse(fields), isLast);
  }

  static Http2DataFrame body(long position, int length, boolean isLast) {
    return new DefaultHttp2DataFrame(TestStream.buffer(position, length), isLast);
  }
}
