package dev.savegraph.binding;

/**
 * The {@link ClassBinding} of the fields that an add-on adds to a class. Its objects are
 * <i>attachments</i>, each of which has those fields for one object of that class, its <i>host</i>.
 */
public interface ExtensionBinding {
  Attachments attachments();
}
