/** Text on its way to a terminal. */
@org.jspecify.annotations.NullMarked
package io.eddy.cli.text;
