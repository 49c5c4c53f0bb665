/** Base64 for buffers. */
package io.eddy.handler.codec.base64;
