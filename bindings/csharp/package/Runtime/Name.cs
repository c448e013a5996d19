using System;
using System.Collections.Concurrent;

namespace Thymos
{
    /// <summary>
    /// A name as a number. It serves every agent that declares that name, and outlasts a reload. A string converts to
    /// one by a look-up, so keep those that you use each frame. The default is <see cref="None"/>.
    /// </summary>
    public readonly unsafe struct Name : IEquatable<Name>
    {
        static readonly ConcurrentDictionary<string, uint> Numbers = new ConcurrentDictionary<string, uint>();
        static readonly ConcurrentDictionary<uint, string> Texts = new ConcurrentDictionary<uint, string>();

        internal readonly uint Number;

        internal Name(uint number) => Number = number;

        /// <summary>No emotion, or no action.</summary>
        public static Name None => default(Name);

        /// <summary>Whether it is <see cref="None"/>.</summary>
        public bool IsNone => Number == 0;

        /// <summary>The name with this text. Null gives <see cref="None"/>.</summary>
        public static implicit operator Name(string text)
        {
            if (text == null) return None;
            if (Numbers.TryGetValue(text, out uint number)) return new Name(number);
            Name name;
            fixed (byte* bytes = Utf8.Of(text, nameof(text)))
                ThymosException.Check(Native.thymos_name_of(bytes, &name));
            Numbers[text] = name.Number;
            return name;
        }

        /// <summary>Its text, or <c>none</c>. It is the same string each time.</summary>
        public override string ToString()
        {
            if (IsNone) return "none";
            if (Texts.TryGetValue(Number, out string text)) return text;
            return Texts.GetOrAdd(Number, Utf8.Read(Native.thymos_name_text(this)));
        }

        /// <inheritdoc/>
        public bool Equals(Name other) => Number == other.Number;

        /// <inheritdoc/>
        public override bool Equals(object other) => other is Name name && Equals(name);

        /// <inheritdoc/>
        public override int GetHashCode() => (int)Number;

        /// <summary>Whether they have the same text.</summary>
        public static bool operator ==(Name left, Name right) => left.Number == right.Number;

        /// <summary>Whether their texts differ.</summary>
        public static bool operator !=(Name left, Name right) => left.Number != right.Number;
    }
}
