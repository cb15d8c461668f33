namespace Savegraph.Types
{
    /// <summary>What a type is. The order matters: <see cref="TypeRef"/> tests ranges of it.</summary>
    internal enum Kind
    {
        Bool,
        Char,
        Int8,
        Int16,
        Int32,
        Int64,
        UInt8,
        UInt16,
        UInt32,
        UInt64,
        Float32,
        Float64,
        Enum,
        String,
        Any,
        Strong,
        Weak,
        Crossref,
        Link,
        Struct,
        Optional,
        Bytes,
        List,
        Queue,
        Set,
        Array,
        Map,
    }
}
