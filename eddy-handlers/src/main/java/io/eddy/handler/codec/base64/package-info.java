/**
 * Base64 for buffers, in the standard and the URL-safe alphabet. {@link Base64} has the static
 * methods.
 */
package io.eddy.handler.codec.base64;
