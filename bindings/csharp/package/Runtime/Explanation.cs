using System.Collections.Generic;

namespace Thymos
{
    /// <summary>A fact about an agent, with the reasons for it.</summary>
    public sealed class Explanation
    {
        readonly List<Explanation> reasons = new List<Explanation>();
        string tree;

        /// <summary>The fact, for a person. The wording may change.</summary>
        public string Text { get; }

        /// <summary>The declaration, clause or statement that it is about, or null.</summary>
        public Place Place { get; }

        /// <summary>The tick that the text names.</summary>
        public long? Tick { get; }

        /// <summary>The value of what the text is about.</summary>
        public Value? Value { get; }

        /// <summary>Why it is so, and what bears on it.</summary>
        public IReadOnlyList<Explanation> Reasons => reasons;

        unsafe Explanation(Answer answer, int at)
        {
            RawRow* row = answer[at];
            Text = answer.TextOf(at);
            Place = Place.Of(row);
            if (row->tick >= 0) Tick = row->tick;
            if (*row->shown != 0) Value = answer.ValueOf(at);
        }

        internal static unsafe Explanation Of(Answer answer)
        {
            var path = new List<Explanation> { new Explanation(answer, 0) { tree = answer.Text } };
            for (int at = 1; at < answer.Count; at++)
            {
                int depth = (int)answer[at]->depth;
                path.RemoveRange(depth, path.Count - depth);
                path.Add(new Explanation(answer, at));
                path[depth - 1].reasons.Add(path[depth]);
            }
            return path[0];
        }

        /// <summary>The answer of <see cref="Agent.Why"/> prints as a tree, and a reason as its text.</summary>
        public override string ToString() => tree ?? Text;
    }
}
