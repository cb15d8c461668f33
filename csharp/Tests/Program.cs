using System;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Savegraph.Tests
{
    /// <summary>
    /// Runs each public static method of each class named *Tests. A test framework would be the build's only package.
    /// </summary>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            if (arguments is ["keep-saving", string path])
                FileTests.KeepSaving(path);
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => arguments.Length == 0 || arguments.Contains(test.Name))
                .ToArray();
            int failed = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Length - failed} tests passed, {failed} failed");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            DirectoryInfo folder = Directory.CreateTempSubdirectory("savegraph test ");
            try
            {
                test.Invoke(null, test.GetParameters().Length == 0 ? null : [folder.FullName]);
                return true;
            }
            catch (TargetInvocationException e)
            {
                Console.WriteLine($"{test.DeclaringType!.Name}.{test.Name} failed: {e.InnerException}");
                return false;
            }
            finally
            {
                folder.Delete(true);
            }
        }
    }
}
