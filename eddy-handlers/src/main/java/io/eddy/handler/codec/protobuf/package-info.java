/**
 * Frames with a base-128 varint length in front, as streams of Protocol Buffers use. {@link
 * ProtobufVarint32FrameDecoder} cuts them, and {@link ProtobufVarint32LengthFieldPrepender} writes
 * them. Parsing the message inside is left to you.
 */
package io.eddy.handler.codec.protobuf;
