/** What Eddy's compressing handlers share. Not API. */
package io.eddy.handler.codec.compression.internal;
