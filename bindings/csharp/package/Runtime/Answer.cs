using System;
using System.Text;

namespace Thymos
{
    /// <summary>A view of a native answer, while it is copied into managed objects.</summary>
    readonly unsafe struct Answer
    {
        readonly RawAnswer* raw;

        Answer(RawAnswer* raw) => this.raw = raw;

        /// <summary>Reads an answer, and frees it.</summary>
        public static T Take<T>(RawAnswer* raw, Func<Answer, T> read)
        {
            try
            {
                return read(new Answer(raw));
            }
            finally
            {
                Native.thymos_answer_free(raw);
            }
        }

        public int Count => (int)raw->row_count;

        public RawRow* this[int row] => raw->rows[row];

        public string Text => Encoding.UTF8.GetString(raw->text, checked((int)raw->size));

        public byte[] Bytes => new ReadOnlySpan<byte>(raw->text, checked((int)raw->size)).ToArray();

        public T[] Each<T>(Func<Answer, int, T> read)
        {
            var all = new T[Count];
            for (int row = 0; row < all.Length; row++) all[row] = read(this, row);
            return all;
        }

        public string TextOf(int row) => Utf8.Read(this[row]->text);

        public Value ValueOf(int row) => this[row]->value.Kept();
    }
}
