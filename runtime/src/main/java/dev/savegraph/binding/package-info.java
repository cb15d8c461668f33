/**
 * The contract between the runtime and generated code. Applications do not call it. It only grows,
 * so that code from an older compiler runs on a newer runtime.
 */
@NullMarked
package dev.savegraph.binding;

import org.jspecify.annotations.NullMarked;
