/** HPACK, the header compression of RFC 7541. It knows nothing of frames or streams. Not API. */
package io.eddy.handler.codec.http2.internal;
