package io.eddy.handler.codec.http.internal;

import io.eddy.channel.ChannelHandler;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.compression.Brotli;
import io.eddy.handler.codec.compression.BrotliOptions;
import io.eddy.handler.codec.compression.CompressionException;
import io.eddy.handler.codec.compression.CompressionOptions;
import io.eddy.handler.codec.compression.DecompressionException;
import io.eddy.handler.codec.compression.DeflateOptions;
import io.eddy.handler.codec.compression.GzipOptions;
import io.eddy.handler.codec.compression.JdkZlibEncoder;
import io.eddy.handler.codec.compression.SnappyOptions;
import io.eddy.handler.codec.compression.StandardCompressionOptions;
import io.eddy.handler.codec.compression.ZlibWrapper;
import io.eddy.handler.codec.compression.Zstd;
import io.eddy.handler.codec.compression.ZstdOptions;
import io.eddy.handler.codec.compression.internal.Inflation;
import io.eddy.handler.codec.compression.internal.OptionalCodecs;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The content codings that can be had, and a codec for each. Immutable. */
public final class ContentCodings {
  private static final int PIECE = 16 << 10;
  public static final long MAX_INFLATED_BYTES = 1L << 30;

  private static final List<String> BY_PREFERENCE =
      List.of("br", "zstd", "snappy", "gzip", "deflate");
  private static final boolean HAS_SNAPPY = OptionalCodecs.absence("SnappyFrameEncoder") == null;
  private static final Pattern PREFERENCE =
      Pattern.compile("([^; \\t]++)(?:[ \\t]*+;[ \\t]*+q=([01](?:\\.\\d{0,3})?))?");

  private static final ContentCodings ALL =
      new ContentCodings(
          StandardCompressionOptions.brotli(),
          StandardCompressionOptions.zstd(),
          StandardCompressionOptions.snappy(),
          StandardCompressionOptions.gzip(),
          StandardCompressionOptions.deflate());

  private final Map<String, CompressionOptions> byName = new HashMap<>();

  private ContentCodings(CompressionOptions... options) {
    for (CompressionOptions each : options) byName.put(nameOf(each), each);
    byName.keySet().removeIf(name -> !isAvailable(name));
  }

  /** Those of the given codings that are available, or all that are if none is given. */
  public static ContentCodings of(CompressionOptions @Nullable ... options) {
    return options == null || options.length == 0 ? ALL : new ContentCodings(options);
  }

  public static CompressionOptions[] zlib(int level, int windowBits, int memLevel) {
    return new CompressionOptions[] {
      StandardCompressionOptions.gzip(level, windowBits, memLevel),
      StandardCompressionOptions.deflate(level, windowBits, memLevel)
    };
  }

  private static String nameOf(CompressionOptions options) {
    return switch (options) {
      case GzipOptions _ -> "gzip";
      case DeflateOptions _ -> "deflate";
      case BrotliOptions _ -> "br";
      case ZstdOptions _ -> "zstd";
      case SnappyOptions _ -> "snappy";
      default -> throw new IllegalArgumentException("No coding takes " + options.getClass());
    };
  }

  private static boolean isAvailable(String name) {
    return switch (name) {
      case "gzip", "deflate" -> true;
      case "br" -> Brotli.isAvailable();
      case "zstd" -> Zstd.isAvailable();
      case "snappy" -> HAS_SNAPPY;
      default -> false;
    };
  }

  private static String canonical(CharSequence coding) {
    String name = coding.toString().toLowerCase(Locale.ROOT);
    return name.equals("x-gzip") || name.equals("x-deflate") ? name.substring(2) : name;
  }

  /** The coding that an {@code Accept-Encoding} weighs highest, or null if it allows none. */
  public @Nullable String choose(String acceptEncoding) {
    Map<String, Double> weights = new HashMap<>();
    for (String element : acceptEncoding.toLowerCase(Locale.ROOT).split(",", -1)) {
      Matcher preference = PREFERENCE.matcher(element.trim());
      if (preference.matches())
        weights.put(
            preference.group(1),
            preference.group(2) == null ? 1 : Double.parseDouble(preference.group(2)));
    }
    String best = null;
    double highest = 0;
    for (String name : BY_PREFERENCE) {
      double weight = weights.getOrDefault(name, weights.getOrDefault("*", 0.0));
      if (weight > highest && byName.containsKey(name)) {
        best = name;
        highest = weight;
      }
    }
    return best;
  }

  /** A channel that compresses what is written to it, or null if the coding is not among these. */
  public @Nullable EmbeddedChannel newEncoder(CharSequence coding) {
    CompressionOptions options = byName.get(canonical(coding));
    if (options == null) return null;
    try {
      return new EmbeddedChannel(encoderFor(options));
    } catch (ReflectiveOperationException failure) {
      throw new CompressionException("The " + coding + " encoder cannot be made", failure);
    }
  }

  private static ChannelHandler encoderFor(CompressionOptions options)
      throws ReflectiveOperationException {
    return switch (options) {
      case GzipOptions gzip -> new JdkZlibEncoder(ZlibWrapper.GZIP, gzip.compressionLevel());
      case DeflateOptions deflate -> new JdkZlibEncoder(deflate.compressionLevel());
      case BrotliOptions brotli -> brotliEncoder(brotli);
      case ZstdOptions zstd ->
          (ChannelHandler)
              OptionalCodecs.codec("ZstdEncoder")
                  .getConstructor(int.class, int.class, int.class)
                  .newInstance(zstd.compressionLevel(), zstd.blockSize(), zstd.maxEncodeSize());
      default -> optional("SnappyFrameEncoder");
    };
  }

  private static ChannelHandler brotliEncoder(BrotliOptions options)
      throws ReflectiveOperationException {
    Class<?> type = OptionalCodecs.load("com.aayushatharva.brotli4j.encoder.Encoder$Parameters");
    Class<?> mode = OptionalCodecs.load("com.aayushatharva.brotli4j.encoder.Encoder$Mode");
    Object parameters = type.getConstructor().newInstance();
    type.getMethod("setQuality", int.class).invoke(parameters, options.quality());
    type.getMethod("setWindow", int.class).invoke(parameters, options.window());
    type.getMethod("setMode", mode)
        .invoke(parameters, mode.getField(options.mode().name()).get(null));
    return (ChannelHandler)
        OptionalCodecs.codec("BrotliEncoder").getConstructor(type).newInstance(parameters);
  }

  private static ChannelHandler optional(String codec) throws ReflectiveOperationException {
    return (ChannelHandler) OptionalCodecs.codec(codec).getConstructor().newInstance();
  }

  /**
   * A channel that inflates what it reads, or null if the coding is not available. The flags are
   * those of {@link Inflation}.
   */
  public static @Nullable EmbeddedChannel newDecoder(
      CharSequence coding, boolean strict, boolean lenient, int maxAllocation) {
    String name = canonical(coding);
    if (!isAvailable(name)) return null;
    int pieceSize = maxAllocation == 0 ? PIECE : Math.min(PIECE, maxAllocation);
    try {
      return new EmbeddedChannel(
          switch (name) {
            case "br" -> optional("BrotliDecoder");
            case "zstd" -> optional("ZstdDecoder");
            case "snappy" -> optional("SnappyFrameDecoder");
            default ->
                new BodyInflater(new Inflation(name.equals("gzip"), strict, lenient), pieceSize);
          });
    } catch (ReflectiveOperationException failure) {
      throw new DecompressionException("The " + name + " decoder cannot be made", failure);
    }
  }
}
