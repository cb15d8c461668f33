using System;

namespace Savegraph
{
    /// <summary>
    /// Every failure of a save or load, apart from those of files and streams. Its message gives the path to the value.
    /// </summary>
    public abstract class SaveException : Exception
    {
        private protected SaveException(string message, Exception? cause) : base(message, cause)
        {
        }
    }

    /// <summary>The bytes are empty, or another kind of file.</summary>
    public sealed class NotASaveException : SaveException
    {
        internal NotASaveException(string message, Exception? cause = null) : base(message, cause)
        {
        }
    }

    /// <summary>The save is cut short, changed or inconsistent.</summary>
    public sealed class DamagedSaveException : SaveException
    {
        internal DamagedSaveException(string message, Exception? cause = null) : base(message, cause)
        {
        }
    }

    /// <summary>The save comes from a later state of the schema, or a later file format.</summary>
    public sealed class TooNewException : SaveException
    {
        internal TooNewException(string message, Exception? cause = null) : base(message, cause)
        {
        }
    }

    /// <summary>The save is of another schema, lacks a migration or a root, or holds data that this schema cannot take.</summary>
    public sealed class IncompatibleSaveException : SaveException
    {
        internal IncompatibleSaveException(string message, Exception? cause = null) : base(message, cause)
        {
        }
    }

    /// <summary>The target of a cross reference is missing.</summary>
    public sealed class UnresolvedReferenceException : SaveException
    {
        internal UnresolvedReferenceException(string message, Exception? cause = null) : base(message, cause)
        {
        }
    }

    /// <summary>The objects break a rule, such as with a null in a required field, or one key for two objects.</summary>
    public sealed class InvalidGraphException : SaveException
    {
        internal InvalidGraphException(string message, Exception? cause = null) : base(message, cause)
        {
        }
    }

    /// <summary>The save is over a limit, or the memory ran out.</summary>
    public sealed class LimitException : SaveException
    {
        internal LimitException(string message, Exception? cause = null) : base(message, cause)
        {
        }
    }

    /// <summary>A hook, constructor or adapter is missing or has failed. Its own exception is the inner one.</summary>
    public sealed class BindingException : SaveException
    {
        internal BindingException(string message, Exception? cause = null) : base(message, cause)
        {
        }
    }
}
