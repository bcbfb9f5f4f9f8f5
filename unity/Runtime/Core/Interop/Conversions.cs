#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Droveway
{
    internal static unsafe class Conversions
    {
        public const int Areas = 32;

        public static void Check(this Status status)
        {
            if (status != Status.Ok)
            {
                throw new DrovewayException(status, Marshal.PtrToStringUTF8((IntPtr)Native.dw_error_message()) ?? "");
            }
        }

        public static byte Byte(this bool value) => value ? (byte)1 : (byte)0;

        /// <summary>The library would see a negative number as a huge one, and name that in its error.</summary>
        public static uint Natural(this int value, string name) =>
            value >= 0 ? (uint)value : throw new DrovewayException(
                Status.InvalidValue, $"{name} is {value}, and must not be negative");

        public static void CheckRoom(int places, int ids)
        {
            if (places != 0 && places < ids)
            {
                throw new DrovewayException(Status.ShortBuffer, $"there is room for {places} ids, and {ids} are needed");
            }
        }

        /// <summary>The areas that the list does not reach cost 1.</summary>
        public static void WriteCosts(ReadOnlySpan<float> costs, float* all)
        {
            if (costs.Length > Areas)
            {
                throw new DrovewayException(Status.InvalidValue, $"there are {costs.Length} area costs, and only {Areas} areas");
            }
            var target = new Span<float>(all, Areas);
            target.Fill(1);
            costs.CopyTo(target);
        }
    }
}
