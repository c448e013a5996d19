using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Thymos
{
    static unsafe class Utf8
    {
        static readonly Encoding Strict = new UTF8Encoding(false, true);

        /// <summary>A C string.</summary>
        public static byte[] Of(string text, string parameter)
        {
            if (text == null) throw new ArgumentNullException(parameter);
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("it contains a 0 character", parameter);
            return Strict.GetBytes(text + "\0");
        }

        public static string Read(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);
    }
}
