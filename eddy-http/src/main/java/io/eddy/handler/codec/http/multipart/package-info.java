/**
 * HTML forms and file uploads, multipart and URL-encoded, read and written as streams.
 *
 * <p>A server gives each piece of a request's body to an {@link HttpPostRequestDecoder}, which
 * yields an {@link io.eddy.util.Attribute} for each field and a {@link FileUpload} for each file.
 * Large parts go to temporary files, as the {@link HttpDataFactory} decides, so destroy the decoder
 * when the request ends. A client uses {@link HttpPostRequestEncoder}.
 */
package io.eddy.handler.codec.http.multipart;
