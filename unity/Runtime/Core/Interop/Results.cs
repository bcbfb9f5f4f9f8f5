#nullable enable
using System;
using System.Text;

namespace Droveway
{
    /// <summary>
    /// A call that writes a list into a buffer. What it reads is an argument, so that a lambda need capture nothing.
    /// </summary>
    internal unsafe delegate Status Reader<TSource, T>(TSource source, T* items, nuint capacity, nuint* count)
        where T : unmanaged;

    /// <summary>An array that lists are read into. It grows to the longest, and then makes no garbage.</summary>
    internal sealed unsafe class Results<T> where T : unmanaged
    {
        private T[] items = Array.Empty<T>();

        public ReadOnlySpan<T> Read<TSource>(TSource source, Reader<TSource, T> reader)
        {
            while (true)
            {
                nuint count;
                Status status;
                fixed (T* first = items)
                {
                    status = reader(source, first, (nuint)items.Length, &count);
                }
                if (status != Status.ShortBuffer)
                {
                    status.Check();
                    return new ReadOnlySpan<T>(items, 0, (int)count);
                }
                items = new T[Math.Max(checked((int)count), items.Length * 2L)];
            }
        }
    }

    internal static unsafe class Results
    {
        public static T[] Array<TSource, T>(TSource source, Reader<TSource, T> reader) where T : unmanaged =>
            new Results<T>().Read(source, reader).ToArray();

        /// <summary>Each line ends with a newline, and the whole with a NUL.</summary>
        public static string[] Lines<TSource>(TSource source, Reader<TSource, byte> reader)
        {
            string[] lines = Encoding.UTF8.GetString(Array(source, reader)).Split('\n');
            return lines.AsSpan(0, lines.Length - 1).ToArray();
        }
    }
}
