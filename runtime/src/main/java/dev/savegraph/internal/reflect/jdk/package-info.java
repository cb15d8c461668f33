/**
 * What the JDK's collections and lambdas hold beside their items, found out and rebuilt through
 * their public API alone, as their packages are closed to reflection.
 */
@NullMarked
package dev.savegraph.internal.reflect.jdk;

import org.jspecify.annotations.NullMarked;
