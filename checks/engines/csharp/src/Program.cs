#nullable enable
using System;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Droveway.Checks
{
    /// <summary>With no arguments it runs the tests: the public methods of the classes whose names end in "Tests".</summary>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            switch (arguments.FirstOrDefault())
            {
                case "game":
                    Game.Play();
                    return 0;
                case "list":
                    Listing.Print(arguments.Skip(1).ToArray());
                    return 0;
                case "bench":
                    Benchmark.Run(int.Parse(arguments[1], CultureInfo.InvariantCulture));
                    return 0;
                default:
                    return RunTests();
            }
        }

        private static int RunTests()
        {
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToArray();
            int failed = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Length - failed} of {tests.Length} C# tests passed");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED {test.DeclaringType?.Name}.{test.Name}: {failure.InnerException}");
                return false;
            }
        }
    }
}
