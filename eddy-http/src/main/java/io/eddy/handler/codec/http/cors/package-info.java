/**
 * Cross-origin resource sharing, by the Fetch standard. Say which origins may call the server with
 * a {@link CorsConfigBuilder}, and put a {@link CorsHandler} between the HTTP codec and your
 * handler.
 */
package io.eddy.handler.codec.http.cors;
