/** Cross-origin resource sharing, by the Fetch standard. */
package io.eddy.handler.codec.http.cors;
