using System;
using System.Runtime.InteropServices;

namespace Thymos
{
    /// <summary>Lends the host's files to the library while it loads a definition.</summary>
    sealed unsafe class HostFiles
    {
        // Code that is compiled ahead of time, as by IL2CPP, can be called back only at a marked static method.
        static readonly RawRead Callback = Read;

        Func<string, byte[]> read;
        GCHandle lent;
        Exception thrown;

        public static RawDefinition Load(string path, Func<string, byte[]> read)
        {
            var files = new HostFiles { read = read };
            GCHandle context = GCHandle.Alloc(files);
            try
            {
                RawDefinition raw;
                Status status;
                var token = (void*)GCHandle.ToIntPtr(context);
                fixed (byte* text = Utf8.Of(path, nameof(path)))
                    status = Native.thymos_definition_load_with(text, Callback, token, &raw);
                if (status < 0) throw ThymosException.Last(status, files.thrown);
                return raw;
            }
            finally
            {
                files.TakeBack();
                context.Free();
            }
        }

        [MonoPInvokeCallback(typeof(RawRead))]
        static int Read(void* context, byte* path, void** data, UIntPtr* size)
        {
            var files = (HostFiles)GCHandle.FromIntPtr((IntPtr)context).Target;
            try
            {
                files.TakeBack();
                byte[] bytes = files.read(Utf8.Read(path));
                if (bytes == null) return 0;
                files.lent = GCHandle.Alloc(bytes, GCHandleType.Pinned);
                *data = (void*)files.lent.AddrOfPinnedObject();
                *size = (UIntPtr)bytes.Length;
                return 1;
            }
            catch (Exception exception)
            {
                // It must not unwind through the library.
                files.thrown = files.thrown ?? exception;
                return 0;
            }
        }

        void TakeBack()
        {
            if (lent.IsAllocated) lent.Free();
        }
    }

    /// <summary>Ahead-of-time compilers know this attribute by its name, so it needs no reference to Unity.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) { }
    }
}
