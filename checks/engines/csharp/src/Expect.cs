#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Droveway.Checks
{
    internal static class Expect
    {
        public static void True(bool holds, string claim = "true")
        {
            if (!holds)
            {
                throw new InvalidOperationException($"expected {claim}");
            }
        }

        public static void Equal<T>(T actual, T expected) =>
            True(EqualityComparer<T>.Default.Equals(actual, expected), $"{expected}, got {actual}");

        public static void Near(float actual, float expected, float within = 1e-3f) =>
            True(Math.Abs(actual - expected) <= within, $"{expected}, got {actual}");

        public static void Near(Vector3 actual, Vector3 expected, float within = 0.1f) =>
            True(Vector3.Distance(actual, expected) <= within, $"{expected}, got {actual}");

        public static T Throws<T>(Action call) where T : Exception
        {
            try
            {
                call();
            }
            catch (T fault)
            {
                return fault;
            }
            throw new InvalidOperationException($"expected {typeof(T).Name}");
        }

        public static void Refused(Status status, string words, Action call)
        {
            DrovewayException fault = Throws<DrovewayException>(call);
            True(fault.Status == status
                && fault.Message.Contains(words), $"{status} with \"{words}\", got {fault.Status}: {fault.Message}");
        }

        public static void NoGarbage(Action frame)
        {
            long Garbage(Action work)
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                for (int round = 0; round < 100; round++)
                {
                    work();
                }
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }
            True(Garbage(() => GC.KeepAlive(new byte[1])) > 0, "a runtime that counts garbage");
            Garbage(frame);
            Equal(Garbage(frame), 0);
        }
    }
}
