using System;
using System.Runtime.CompilerServices;

namespace Savegraph.Binding
{
/// <summary>Numbers objects from 1 by their identity. It is the hot spot of a save, so it does without the comparer of a dictionary.</summary>
internal sealed class IdentityTable {
private Entry[] entries = new Entry[64];

/// <summary>The numbers, by open addressing. At most half of the slots are in use.</summary>
private int[] slots = new int[128];

public int Count { get; private set; }

public ref Entry this[int number] => ref entries[number];

/// <summary>The number of an object, which is <see cref="Count"/> if it is new.</summary>
public int NumberOf(object value) {
int hash = RuntimeHelpers.GetHashCode(value), mask = slots.Length - 1, slot = hash & mask;
for (int number; (number = slots[slot]) != 0; slot = (slot + 1) & mask) {
if (entries[number].Value == value) return number;
}
slots[slot] = Count + 1;
return Append(value, hash);
}

/// <summary>Gives a value a number of its own, by which alone it can be found.</summary>
public int Append(object value, int hash = -1) {
entries[++Count] = new Entry { Value = value, Hash = hash };
if (Count + 1 == entries.Length) Grow();
return Count;
}

private void Grow() {
if (Count >= Columns.Budget.MaxObjects) throw new LimitException("a save can have at most 500,000,000 objects");
Array.Resize(ref entries, 2 * entries.Length);
slots = new int[2 * entries.Length];
for (int number = 1, mask = slots.Length - 1; number <= Count; number++) {
if (entries[number].Hash == -1) continue;
int slot = entries[number].Hash & mask;
while (slots[slot] != 0) slot = (slot + 1) & mask;
slots[slot] = number;
}
}

internal struct Entry {
public object Value;
public int Hash;

/// <summary>One more than the position of its draft; 0 while only weak or cross references have named it.</summary>
public int Draft;
}
}
}
