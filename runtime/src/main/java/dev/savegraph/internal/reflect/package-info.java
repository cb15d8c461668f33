/**
 * Existing classes, which are bound to a schema by reflection. The rest of the runtime reaches this
 * package only through {@link dev.savegraph.internal.reflect.ReflectiveCodecFactory}.
 */
@NullMarked
package dev.savegraph.internal.reflect;

import org.jspecify.annotations.NullMarked;
