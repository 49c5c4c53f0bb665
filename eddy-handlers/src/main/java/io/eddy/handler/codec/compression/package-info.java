/** Codecs for zlib, gzip and raw deflate streams, and the settings of compression. */
package io.eddy.handler.codec.compression;
