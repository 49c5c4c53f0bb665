/** The negotiation of WebSocket extensions, by RFC 6455 section 9. */
package io.eddy.handler.codec.http.websocketx.extensions;
