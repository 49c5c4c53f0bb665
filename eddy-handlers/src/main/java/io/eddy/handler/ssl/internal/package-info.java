/** What the TLS handlers share with {@code eddy-openssl}. Not API. */
package io.eddy.handler.ssl.internal;
