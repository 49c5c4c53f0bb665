/** Handlers that accept or reject a connection by its peer's address. */
package io.eddy.handler.ipfilter;
