/** The map that HTTP/2's settings extend. */
package io.eddy.util.collection;
