/** WebSocket compression: permessage-deflate of RFC 7692, and the draft before it. */
package io.eddy.handler.codec.http.websocketx.extensions.compression;
