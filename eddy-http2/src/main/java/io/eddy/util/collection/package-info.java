/**
 * Holds only {@link CharObjectMap} and its class, which {@code Http2Settings} extends so that it
 * can keep settings that have no method of their own. It is not meant as a collections library.
 */
package io.eddy.util.collection;
