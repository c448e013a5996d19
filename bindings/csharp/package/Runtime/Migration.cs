using System.Collections.Generic;

namespace Thymos
{
    /// <summary>What did not carry over when state met an edited definition, such as <c>fluent ammo</c>.</summary>
    public sealed class Migration
    {
        readonly string text;

        /// <summary>Newly declared, so it begins at its initial value.</summary>
        public IReadOnlyList<string> Added { get; }

        /// <summary>No longer declared, or it no longer has room.</summary>
        public IReadOnlyList<string> Dropped { get; }

        /// <summary>Still declared, but it begins again.</summary>
        public IReadOnlyList<string> Restarted { get; }

        /// <summary>Whether everything carried over.</summary>
        public bool IsEmpty => Added.Count + Dropped.Count + Restarted.Count == 0;

        Migration(Answer answer)
        {
            text = answer.Text;
            Added = Entries(answer, RowKind.Added);
            Dropped = Entries(answer, RowKind.Dropped);
            Restarted = Entries(answer, RowKind.Restarted);
        }

        internal static Migration Of(Answer answer) => new Migration(answer);

        static unsafe List<string> Entries(Answer answer, RowKind kind)
        {
            var entries = new List<string>();
            for (int at = 0; at < answer.Count; at++)
            {
                if (answer[at]->kind == kind) entries.Add(answer.TextOf(at));
            }
            return entries;
        }

        /// <summary>All of it in a line.</summary>
        public override string ToString() => text;
    }
}
