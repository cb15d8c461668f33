using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using Game;

namespace Savegraph.Tests
{
    using static Check;

    internal static class FileTests
    {
        public static void AFailedSaveLeavesTheOldFile(string folder)
        {
            string path = Path.Combine(folder, "town.sav");
            Format.Save("old", path);
            Fails<InvalidGraphException>(() => Format.Save(new Person { Name = null! }, path));
            Fails<IOException>(() => Format.Save("new", folder), "is a folder");
            That(Format.Load<string>(path) == "old");
            Same(Directory.GetFiles(folder), path);
        }

        public static void AKilledWriterLeavesAWholeFileAndNoLitter(string folder)
        {
            string path = Path.Combine(folder, "town.sav");
            for (int round = 0; round < 4; round++)
            {
                using Process writer = Process.Start(new ProcessStartInfo(
                    Environment.ProcessPath!,
                    [typeof(FileTests).Assembly.Location, "keep-saving", path])
                { RedirectStandardOutput = true })!;
                That(writer.StandardOutput.ReadLine() == "saved");
                SpinWait.SpinUntil(() => Directory.GetFiles(folder).Length > 1, 2000);
                writer.Kill();
                writer.WaitForExit();
                That(Format.Load<byte[]>(path).Length == 2_000_000 && Directory.GetFiles(folder).Length <= 2);
            }
            Format.Save("last", path);
            Same(Directory.GetFiles(folder), path);
        }

        public static void ALinkAndNarrowPermissionsSurvive(string folder)
        {
            if (OperatingSystem.IsWindows())
                throw new PlatformNotSupportedException("this test needs the permissions of Unix");
            string real = Path.Combine(Directory.CreateDirectory(Path.Combine(folder, "cloud")).FullName, "real.sav"),
                   link = Path.Combine(folder, "link.sav");
            File.CreateSymbolicLink(link, "cloud/real.sav");
            Format.Save("first", link);
            File.SetUnixFileMode(real, UnixFileMode.UserRead | UnixFileMode.UserWrite);
            Format.Save("second", link);
            That(new FileInfo(link).LinkTarget == "cloud/real.sav" && Format.Load<string>(real) == "second");
            That(File.GetUnixFileMode(real) == (UnixFileMode.UserRead | UnixFileMode.UserWrite));
        }

        public static void AnAclSurvives(string folder)
        {
            if (!OperatingSystem.IsLinux())
                throw new PlatformNotSupportedException("this test needs the ACLs of Linux");
            // user::rw-, user:12345:rw-, group::---, mask::rw-, other::---
            byte[] acl = Convert.FromHexString(
                "0200000001000600ffffffff020006003930000004000000ffffffff10000600ffffffff20000000ffffffff");
            string path = Path.Combine(folder, "town.sav");
            byte[] file = Encoding.UTF8.GetBytes(path + "\0"), name = Encoding.UTF8.GetBytes("system.posix_acl_access\0");
            Format.Save("first", path);
            That(SetAttribute(file, name, acl, acl.Length, 0) == 0);
            Format.Save("second", path);
            var found = new byte[acl.Length];
            That(GetAttribute(file, name, found, found.Length) == acl.Length && found.SequenceEqual(acl));
        }

        public static void StreamsStayOpen()
        {
            using var stream = new MemoryStream();
            stream.WriteByte(1);
            Format.Save("text", stream);
            stream.Position = 1;
            That(Format.Load<string>(stream) == "text" && stream.CanRead);
        }

        internal static void KeepSaving(string path)
        {
            while (true)
            {
                Format.Save(new byte[2_000_000], path);
                Console.WriteLine("saved");
            }
        }

        [DllImport("libc", EntryPoint = "getxattr")]
        private static extern nint GetAttribute(byte[] path, byte[] name, byte[] value, nint size);

        [DllImport("libc", EntryPoint = "setxattr")]
        private static extern int SetAttribute(byte[] path, byte[] name, byte[] value, nint size, int flags);
    }
}
