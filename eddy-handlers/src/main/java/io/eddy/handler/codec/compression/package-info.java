/**
 * Compresses a channel's whole stream as zlib, gzip or raw deflate. Get the two handlers from
 * {@link ZlibCodecFactory}. For HTTP bodies use {@code HttpContentCompressor} instead, which takes
 * its settings from {@link StandardCompressionOptions}.
 */
package io.eddy.handler.codec.compression;
