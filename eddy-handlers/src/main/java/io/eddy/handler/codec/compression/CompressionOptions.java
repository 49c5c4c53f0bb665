package io.eddy.handler.codec.compression;

/** The settings of one coding, from {@link StandardCompressionOptions}. Immutable. */
public interface CompressionOptions {}
