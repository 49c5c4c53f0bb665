/** The programs of {@code docs/tutorial.md}, which shows these files as they are. */
@org.jspecify.annotations.NullMarked
package io.eddy.examples.tutorial;
