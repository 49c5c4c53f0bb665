/** HTML forms and file uploads, multipart and URL-encoded, read and written as streams. */
package io.eddy.handler.codec.http.multipart;
