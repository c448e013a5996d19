using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Thymos;

/// <summary>
/// Prints what the compiled wrapper takes thymos.h to say, as C that compiles only if that is so: the type of each
/// function, the place and size of each field, and all values of each enum.
/// </summary>
static class Claims
{
    const BindingFlags Fields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    static readonly Dictionary<Type, string> Primitives = new Dictionary<Type, string>
    {
        [typeof(void)] = "void", [typeof(byte)] = "char", [typeof(int)] = "int32_t", [typeof(uint)] = "uint32_t",
        [typeof(long)] = "int64_t", [typeof(ulong)] = "uint64_t", [typeof(UIntPtr)] = "size_t",
        [typeof(float)] = "float", [typeof(double)] = "double",
    };

    static string Snake(string name) => Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

    static string InC(Type type)
    {
        if (type.IsPointer) return InC(type.GetElementType()) + "*";
        return Primitives.TryGetValue(type, out string name) ? name : "thymos_" + Snake(type.Name.Replace("Raw", ""));
    }

    static string Pointer(MethodInfo method, string name)
    {
        var parameters = method.GetParameters().Select(it => InC(it.ParameterType)).DefaultIfEmpty("void");
        return $"{InC(method.ReturnType)} (*{name})({string.Join(", ", parameters)})";
    }

    static void Assert(string claim) => Console.WriteLine($"_Static_assert({claim}, \"{claim}\");");

    static void Struct(Type type)
    {
        Assert($"sizeof({InC(type)}) == {Marshal.SizeOf(type)}");
        foreach (FieldInfo field in type.GetFields(Fields))
        {
            string member = $"(({InC(type)}*)0)->{field.Name}";
            Assert($"offsetof({InC(type)}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)}");
            bool isArrayOrUnion = field.FieldType.IsNested || field.Name == "data";
            Assert(isArrayOrUnion
                ? $"sizeof({member}) == {Marshal.SizeOf(field.FieldType)}"
                : $"_Generic({member}, {InC(field.FieldType)}: 1)");
        }
    }

    static void Enumeration(Type type)
    {
        string prefix = type == typeof(Status) ? "thymos" : Regex.Replace(InC(type), "(?<=_.*)_kind$", "");
        var cases = new List<string>();
        foreach (Enum value in Enum.GetValues(type))
        {
            string name = Regex.Replace(Snake(value.ToString()), "(.+)_error$", "error_$1");
            string constant = $"{prefix}_{name}".ToUpperInvariant();
            Assert($"{constant} == {value:D}");
            cases.Add($"case {constant}:");
        }
        Assert($"_Generic(({InC(type)})0, {InC(Enum.GetUnderlyingType(type))}: 1)");
        // The compiler warns of a value that the switch lacks.
        Console.WriteLine($"void all_{InC(type)}(enum {InC(type)} it) {{ switch (it) {{ {string.Concat(cases)}; }} }}");
    }

    static void Main(string[] arguments)
    {
        Type[] types = typeof(Agent).Assembly.GetTypes();
        Type native = types.Single(type => type.Name == "Native");
        Console.WriteLine("#include <stddef.h>\n#include <stdint.h>\n#define const\n#include <thymos.h>");
        Assert($"THYMOS_ABI == {native.GetField("Abi").GetValue(null)}");
        Assert($"sizeof(thymos_name) == {Marshal.SizeOf(typeof(Name))}");

        MethodInfo[] functions = native.GetMethods(BindingFlags.Public | BindingFlags.Static);
        foreach (MethodInfo it in functions) Console.WriteLine($"{Pointer(it, "as_" + it.Name)} = {it.Name};");
        foreach (Match declared in Regex.Matches(File.ReadAllText(arguments[0]), @"(?m)^(?!static|//| ).*?(thymos_\w+)\("))
            Assert($"sizeof(as_{declared.Groups[1]})");

        MethodInfo callback = types.Single(type => type.Name == "RawRead").GetMethod("Invoke");
        Assert($"_Generic((thymos_read)0, {Pointer(callback, "")}: 1)");
        foreach (Type type in types.Where(type => type.IsValueType && !type.IsNested))
        {
            if (type.IsEnum) Enumeration(type);
            else if (type.Name.StartsWith("Raw") || type == typeof(Value)) Struct(type);
        }
    }
}
