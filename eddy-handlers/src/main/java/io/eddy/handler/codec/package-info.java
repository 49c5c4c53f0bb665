/**
 * Turns bytes into messages and back.
 *
 * <p>TCP delivers a stream, so a protocol starts with a frame decoder that finds where each message
 * ends: {@link LengthFieldBasedFrameDecoder}, {@link LineBasedFrameDecoder} or {@link
 * DelimiterBasedFrameDecoder}. For a format of your own, extend {@link ByteToMessageDecoder} and
 * {@link MessageToByteEncoder}. To convert one kind of message to another, extend {@link
 * MessageToMessageDecoder} and {@link MessageToMessageEncoder}.
 *
 * <p>A codec releases what it is given, and whoever receives its output owns that.
 */
package io.eddy.handler.codec;
