#nullable enable
using System;
using System.Linq;
using System.Reflection;

namespace Droveway.Checks
{
    /// <summary>Prints what a game can use of some assemblies, with the fields that Unity saves in its scenes.</summary>
    internal static class Listing
    {
        private const BindingFlags All =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

        public static void Print(string[] files)
        {
            var lines = files.SelectMany(file => Assembly.LoadFrom(file).GetExportedTypes()).SelectMany(
                type => type.GetMembers(All).Select(Describe).Append($"is {Name(type.BaseType!)}")
                    .Where(it => it != null).Select(it => $"{type.Name}: {it}"));
            Console.WriteLine(string.Join("\n", lines.OrderBy(it => it, StringComparer.Ordinal)));
        }

        private static string? Describe(MemberInfo member) => member switch
        {
            FieldInfo { IsLiteral: true, IsPublic: true } it => $"{it.Name} = {it.GetRawConstantValue()}",
            FieldInfo { IsPublic: true } it => $"{Name(it.FieldType)} {it.Name}",
            FieldInfo it when it.CustomAttributes.Any(mark => mark.AttributeType.Name == "SerializeField") =>
                $"saved {Name(it.FieldType)} {it.Name}",
            MethodInfo { IsPublic: true } it => $"{(it.IsStatic ? "static " : "")}{Name(it.ReturnType)} {it.Name}({Parameters(it)})",
            ConstructorInfo { IsPublic: true } it => $"new({Parameters(it)})",
            _ => null,
        };

        private static string Parameters(MethodBase method) =>
            string.Join(", ", method.GetParameters().Select(it => $"{Name(it.ParameterType)} {it.Name}{(it.IsOptional ? "?" : "")}"));

        private static string Name(Type type) => type.IsGenericType
            ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Name))}>"
            : type.Name;
    }
}
