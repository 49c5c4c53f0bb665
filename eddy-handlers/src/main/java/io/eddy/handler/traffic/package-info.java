/** Handlers that count bytes, and limit how many are read and written in a second. */
package io.eddy.handler.traffic;
