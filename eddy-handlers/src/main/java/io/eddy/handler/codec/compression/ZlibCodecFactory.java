package io.eddy.handler.codec.compression;

/** Makes zlib codecs. Any thread may call it. */
public final class ZlibCodecFactory {
  private ZlibCodecFactory() {}

  /** False, as the JDK's deflater takes the same memory whatever those two are. */
  public static boolean isSupportingWindowSizeAndMemLevel() {
    return false;
  }

  public static ZlibEncoder newZlibEncoder(int compressionLevel) {
    return new JdkZlibEncoder(compressionLevel);
  }

  public static ZlibEncoder newZlibEncoder(ZlibWrapper wrapper) {
    return new JdkZlibEncoder(wrapper);
  }

  public static ZlibEncoder newZlibEncoder(ZlibWrapper wrapper, int compressionLevel) {
    return new JdkZlibEncoder(wrapper, compressionLevel);
  }

  /** A peer can inflate the stream with that window. The memory level makes no difference. */
  public static ZlibEncoder newZlibEncoder(
      ZlibWrapper wrapper, int compressionLevel, int windowBits, int memLevel) {
    var options = new DeflateOptions(compressionLevel, windowBits, memLevel);
    return new JdkZlibEncoder(wrapper, options.compressionLevel(), options.windowBits());
  }

  public static ZlibEncoder newZlibEncoder(byte[] dictionary) {
    return new JdkZlibEncoder(dictionary);
  }

  public static ZlibEncoder newZlibEncoder(int compressionLevel, byte[] dictionary) {
    return new JdkZlibEncoder(compressionLevel, dictionary);
  }

  public static ZlibDecoder newZlibDecoder() {
    return newZlibDecoder(0);
  }

  public static ZlibDecoder newZlibDecoder(int maxAllocation) {
    return new JdkZlibDecoder(maxAllocation);
  }

  public static ZlibDecoder newZlibDecoder(ZlibWrapper wrapper) {
    return newZlibDecoder(wrapper, 0);
  }

  /** It reads any number of gzip members. */
  public static ZlibDecoder newZlibDecoder(ZlibWrapper wrapper, int maxAllocation) {
    return new JdkZlibDecoder(wrapper, true, maxAllocation);
  }

  public static ZlibDecoder newZlibDecoder(byte[] dictionary) {
    return newZlibDecoder(dictionary, 0);
  }

  public static ZlibDecoder newZlibDecoder(byte[] dictionary, int maxAllocation) {
    return new JdkZlibDecoder(dictionary, maxAllocation);
  }
}
