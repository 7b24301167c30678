using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Garrison.Ai;
using static Check;

/// <summary>Holds the binding to garrison.h, so that neither can change without the other.</summary>
sealed class HeaderTest : InTheYard
{
    const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
    static readonly string Header = Regex.Replace(File.ReadAllText("garrison.h"), @"(?s)/\*.*?\*/", "");

    static readonly Dictionary<string, Type> Renamed = new Dictionary<string, Type>
    {
        ["void"] = typeof(void), ["bool"] = typeof(byte), ["char"] = typeof(byte), ["uint8_t"] = typeof(byte),
        ["int32_t"] = typeof(int), ["uint32_t"] = typeof(uint), ["uint64_t"] = typeof(ulong),
        ["size_t"] = typeof(UIntPtr), ["float"] = typeof(float), ["double"] = typeof(double),
        ["id"] = typeof(EntityId), ["kind"] = typeof(EntityKind), ["state"] = typeof(EntityState),
        ["owner"] = typeof(Authority), ["pose"] = typeof(BodyPose), ["event"] = typeof(GameEvent),
        ["action"] = typeof(AbilityUse), ["entity"] = typeof(EntityInfo), ["ray"] = typeof(SightRay),
        ["log"] = typeof(Native.Log), ["write"] = typeof(Native.Write), ["answer"] = typeof(Native.Answer)
    };

    static string Pascal(string name) =>
        Regex.Replace(name.ToLowerInvariant(), "(?:^|_)(.)", match => match.Groups[1].Value.ToUpperInvariant());

    static Type TypeOf(string name) => Renamed.TryGetValue(name = name.Replace("garrison_", ""), out Type? type)
        ? type : Type.GetType("Garrison.Ai." + Pascal(name), true)!;

    static List<(string, string)> Find(string pattern, string? text = null)
    {
        var all = Regex.Matches(text ?? Header, pattern, RegexOptions.Singleline).Cast<Match>()
            .Select(match => (match.Groups[1].Value, match.Groups[2].Value)).ToList();
        That(all.Count > 0, pattern);
        return all;
    }

    static bool Fits(Type type, string declared)
    {
        string name = declared.Replace("const ", "").TrimEnd('*');
        if (!declared.EndsWith("*"))
            return type == TypeOf(name) || (type.IsEnum && Enum.GetUnderlyingType(type) == TypeOf(name));
        if (name == "garrison_game" || name == "void")
            return type == typeof(IntPtr) || type.GetElementType() == typeof(byte);
        return (type.IsSubclassOf(typeof(Delegate)) ? type : type.GetElementType()) == TypeOf(name);
    }

    static void CheckSignature(MethodInfo method, string result, string parameters)
    {
        var declared = parameters == "void" ? new List<(string, string)>() : Find(@"\s*([^,]+?)\s+(\w+)(?:,|$)", parameters);
        That(Fits(method.ReturnType, result), method);
        Equal(method.GetParameters().Length, declared.Count);
        foreach (ParameterInfo parameter in method.GetParameters())
        {
            var (type, name) = declared[parameter.Position];
            That(Fits(parameter.ParameterType, type), $"{method}: {name}");
            Equal(parameter.Name!.ToLowerInvariant(), name == "out" ? "result" : name.Replace("_", ""));
        }
    }

    public void EveryEnumHasTheSameValues()
    {
        foreach (var (name, body) in Find(@"typedef enum garrison_(\w+) \{(.*?)\}"))
        {
            That(!body.Contains("="), "The enumerators count from 0.");
            var wanted = Find($@"GARRISON_{name.ToUpperInvariant()}_(\w+)", body).Select((value, i) => $"{Pascal(value.Item1)}={i}");
            var values = Enum.GetValues(TypeOf(name)).Cast<object>().Select(value => $"{value}={(int)value}");
            Equal(string.Join(" ", values), string.Join(" ", wanted));
        }
    }

    public void EveryConstantHasTheSameValue()
    {
        Equal(string.Join(" ", Enum.GetValues(typeof(CharacterFlags)).Cast<CharacterFlags>().Select(flag => $"{flag}={(uint)flag}")),
            string.Join(" ", Find(@"GARRISON_FLAG_(\w+) (\d+)").Select(flag => $"{Pascal(flag.Item1)}={flag.Item2}")));
        Equal(Game.StepsPerSecond, int.Parse(Find(@"GARRISON_STEPS_PER_SECOND (\d+)")[0].Item1));
        Equal(Native.Unset, float.Parse(Find(@"GARRISON_UNSET \((.*?)f\)")[0].Item1, CultureInfo.InvariantCulture));
    }

    public void EveryStructHasTheSameFieldsAndNoPadding()
    {
        foreach (var (name, body) in Find(@"typedef struct garrison_(\w+) \{(.*?)\}"))
        {
            Type type = TypeOf(name);
            int offset = 0;
            foreach (var (declared, names) in Find(@"(\w+) ([\w, ]+);", body))
            {
                foreach (string member in names.Split(',').Select(member => Pascal(member.Trim())))
                {
                    FieldInfo? field = type.GetField(member, Any | BindingFlags.IgnoreCase);
                    That(field != null && Fits(field.FieldType, declared), $"{type}.{member}");
                    Equal((int)Marshal.OffsetOf(type, field!.Name), offset);
                    offset += Marshal.SizeOf(field.FieldType.IsEnum ? Enum.GetUnderlyingType(field.FieldType) : field.FieldType);
                }
            }
            Equal(Marshal.SizeOf(type), offset);
        }
    }

    public void EveryFunctionHasTheSameSignatureAndIsInTheLibrary()
    {
        var functions = Find(@"\nGARRISON_API (.+?)\((.*?)\);");
        Equal(typeof(Native).GetMethods(Any).Count(method => method.Name.StartsWith("garrison_")), functions.Count);
        foreach (var (head, parameters) in functions)
        {
            int space = head.LastIndexOf(' ');
            MethodInfo? method = typeof(Native).GetMethod(head.Substring(space + 1));
            That(method != null, head);
            CheckSignature(method!, head.Substring(0, space), parameters);
            Marshal.Prelink(method!);
        }
        foreach (var (head, parameters) in Find(@"typedef (\w+ \w+)\((.*?)\);"))
            CheckSignature(TypeOf(head.Split(' ')[1]).GetMethod("Invoke")!, head.Split(' ')[0], parameters);
    }
}
