#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Droveway
{
    /// <summary>Native copies of what a call's structs point to. They last until it is disposed, and make no garbage.</summary>
    internal sealed unsafe class Scratch : IDisposable
    {
        // The library never calls back, so a thread is in one call at a time.
        [ThreadStatic] private static Scratch? ofThisThread;
        private readonly List<IntPtr> blocks = new();

        public static Scratch Open() => ofThisThread ??= new Scratch();

        public T* Room<T>(int count) where T : unmanaged
        {
            IntPtr block = Marshal.AllocHGlobal(new IntPtr((long)Math.Max(count, 1) * sizeof(T)));
            blocks.Add(block);
            return (T*)block;
        }

        public T* One<T>(T value) where T : unmanaged
        {
            T* copy = Room<T>(1);
            *copy = value;
            return copy;
        }

        public T* Many<T>(ReadOnlySpan<T> values) where T : unmanaged
        {
            T* copy = Room<T>(values.Length);
            values.CopyTo(new Span<T>(copy, values.Length));
            return copy;
        }

        public byte* Text(string? text)
        {
            if (text == null)
            {
                return null;
            }
            if (text.AsSpan().IndexOf('\0') >= 0)
            {
                throw new DrovewayException(Status.InvalidValue, "a name or a path has a NUL character in it");
            }
            return Many<byte>(Encoding.UTF8.GetBytes(text + '\0'));
        }

        public byte** Texts(IReadOnlyList<string> texts)
        {
            var copies = (byte**)Room<IntPtr>(texts.Count);
            for (int index = 0; index < texts.Count; index++)
            {
                copies[index] = Text(texts[index]);
            }
            return copies;
        }

        public void Dispose()
        {
            foreach (IntPtr block in blocks)
            {
                Marshal.FreeHGlobal(block);
            }
            blocks.Clear();
        }
    }
}
