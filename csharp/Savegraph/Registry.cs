using System;
using System.Collections.Generic;
using System.Linq;
using Savegraph.Binding;
using Savegraph.Columns;
using Savegraph.Saving;
using Savegraph.Types;

namespace Savegraph
{
    /// <summary>
    /// The live objects that have keys, for links and cross references. It is thread-safe, and runs none of your code under
    /// its lock.
    /// </summary>
    public sealed class Registry
    {
        private readonly Dictionary<(Field, Key), object> live = new();
        private readonly Dictionary<(Field, Key), List<Subscription>> waiting = new();

        /// <summary>An empty registry for the schema of a format, with its adapters.</summary>
        public Registry(SaveFormat format) => Options = format.Options;

        internal Options Options { get; }

        /// <summary>Adds one object. Another object with its key is an <see cref="InvalidGraphException"/>.</summary>
        public void Add(object value) => Admit(new() { [IdentityOf(Options, value)] = value });

        /// <summary>
        /// Adds all objects with keys that a root or <see cref="SaveData"/> holds by plain references, or none of them.
        /// </summary>
        public void AddAll(object root) => Admit(HeldBy(root));

        /// <summary>Takes one object away, if it is there.</summary>
        public void Remove(object value) => Dismiss(new() { [IdentityOf(Options, value)] = value });

        /// <summary>Takes away all objects that a root or <see cref="SaveData"/> holds by plain references.</summary>
        public void Evict(object root) => Dismiss(HeldBy(root));

        /// <summary>The live object of this class with a key, or null.</summary>
        public T? Find<T>(Key key)
            where T : class => Find((Options.KeyField<T>(), key)) as T;

        /// <summary>The target of a link, or null while it is away.</summary>
        public T? Find<T>(Link<T> link)
            where T : class => Find<T>(link.Key);

        /// <summary>
        /// Calls back once: at once if the target is live, and else when it is loaded or added. Disposing of the result
        /// cancels that.
        /// </summary>
        public IDisposable WhenLive<T>(Link<T> link, Action<T> callback)
            where T : class
        {
            var subscription =
                new Subscription(this, (Options.KeyField<T>(), link.Key), value => value is T, value => callback((T)value));
            T? target;
            lock (live)
            {
                target = live.GetValueOrDefault(subscription.Identity) as T;
                if (target == null && !waiting.TryAdd(subscription.Identity, new() { subscription }))
                    waiting[subscription.Identity].Add(subscription);
            }
            if (target != null)
                callback(target);
            return subscription;
        }

        internal static (Field, Key) IdentityOf(Options options, object value) => options.IdentityOf(value)
            ?? throw new InvalidGraphException($"{value.GetType()} is no class of the schema that has a key");

        internal static Dictionary<(Field, Key), object> Index(IEnumerable<KeyValuePair<(Field, Key), object>> objects)
        {
            var index = new Dictionary<(Field, Key), object>();
            foreach (((Field field, Key key) identity, object value) in objects)
            {
                if (!index.TryAdd(identity, value))
                    throw new InvalidGraphException($"two objects are {new Outside(identity.field.Owner, identity.key)}");
            }
            return index;
        }

        internal object? Find((Field, Key) identity)
        {
            lock (live)
                return live.GetValueOrDefault(identity);
        }

        internal void RequireFree(Dictionary<(Field, Key), object> objects)
        {
            lock (live)
            {
                foreach (((Field field, Key key) identity, object value) in objects)
                {
                    if (live.GetValueOrDefault(identity, value) != value)
                        throw new InvalidGraphException(
                            $"the registry has another {new Outside(identity.field.Owner, identity.key)}; evict it first");
                }
            }
        }

        /// <summary>Adds all the objects or none, and then runs the callbacks that waited for them.</summary>
        internal void Admit(Dictionary<(Field, Key), object> objects)
        {
            List<Subscription> due;
            lock (live)
            {
                RequireFree(objects);
                due = Budget.Guard(
                    () =>
                    {
                        live.EnsureCapacity(
                            live.Count + objects.Count > live.EnsureCapacity(0)
                                ? Math.Max(2 * live.Count, live.Count + objects.Count)
                                : 0);
                        return objects.Where(entry => waiting.ContainsKey(entry.Key))
                            .SelectMany(entry => waiting[entry.Key].Where(each => each.Accepts(entry.Value)))
                            .ToList();
                    });
                foreach (((Field, Key) identity, object value) in objects)
                    live[identity] = value;
                due.ForEach(subscription => subscription.Dispose());
            }
            var failures = new List<Exception>();
            foreach (Subscription subscription in due)
            {
                try
                {
                    subscription.Callback(objects[subscription.Identity]);
                }
                catch (Exception e) when (Fault.IsOfApplication(e))
                {
                    failures.Add(e);
                }
            }
            if (failures.Count > 0)
                throw new AggregateException("the objects are in the registry, but a callback of WhenLive failed", failures);
        }

        private void Dismiss(Dictionary<(Field, Key), object> objects)
        {
            lock (live)
            {
                foreach (((Field, Key) identity, object value) in objects)
                {
                    if (live.GetValueOrDefault(identity) == value)
                        live.Remove(identity);
                }
            }
        }

        private Dictionary<(Field, Key), object> HeldBy(object root) => Budget.Guard(
            () =>
            {
                var saver = new Saver(Options);
                saver.Walk(SaveData.Of(root), false);
                if (saver.FirstFault != null)
                    IdAssignment.Finish(saver);
                Dictionary<(Field, Key), object> held = Index(
                    saver.Held.Numbers.ToArray().Select(number => saver.Objects[number].Value)
                        .Where(value => Options.Binding.Find(value.GetType())!.Declaration.Key != null)
                        .Select(value => KeyValuePair.Create(IdentityOf(Options, value), value)));
                saver.Release();
                return held;
            });

        private sealed class Subscription : IDisposable
        {
            private readonly Registry registry;

            public Subscription(Registry registry, (Field, Key) identity, Func<object, bool> accepts, Action<object> callback)
            {
                this.registry = registry;
                Identity = identity;
                Accepts = accepts;
                Callback = callback;
            }

            public (Field, Key) Identity { get; }

            public Func<object, bool> Accepts { get; }

            public Action<object> Callback { get; }

            public void Dispose()
            {
                lock (registry.live)
                {
                    if (registry.waiting.TryGetValue(Identity, out List<Subscription>? all) && all.Remove(this) && all.Count == 0)
                        registry.waiting.Remove(Identity);
                }
            }
        }
    }
}
