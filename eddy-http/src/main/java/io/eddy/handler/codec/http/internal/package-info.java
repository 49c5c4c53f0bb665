/** What the HTTP and WebSocket packages share. */
package io.eddy.handler.codec.http.internal;
