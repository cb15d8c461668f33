using System;
using System.ComponentModel;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Savegraph.Files
{
    /// <summary>Replaces a file so that it has its old or its new content, whole, whatever happens meanwhile.</summary>
    internal static class AtomicFile
    {
        private const int Attempts = 40;
        private const int MaxLinks = 40;
        private const int MaxAttribute = 1 << 16;

        private static readonly bool IsWindows = Path.DirectorySeparatorChar == '\\';

        // One writer at a time, so that the clean-up never takes the temporary file of another thread.
        private static readonly object Gate = new();

        public static void Write(string path, byte[] content)
        {
            string target = FollowLinks(Path.GetFullPath(path));
            if (Directory.Exists(target))
                throw new IOException($"{path} is a folder");
            var old = new FileInfo(target);
            if (old.Exists && old.Length == 0)
            {
                // A device or a pipe must not be renamed over. .NET cannot tell one from an empty file, which has nothing to lose.
                WriteAndSync(target, FileMode.Open, content);
                return;
            }
            string folder = Path.GetDirectoryName(target)!;
            string prefix = $".savegraph.{Crc32.Of(Encoding.UTF8.GetBytes(old.Name)):x8}.";
            string temporary = Path.Combine(folder, $"{prefix}{Guid.NewGuid():N}.tmp");
            lock (Gate)
            {
                Array.ForEach(Directory.GetFiles(folder, prefix + "*.tmp"), DeleteUnlessOpen);
                try
                {
                    // Copying is the one way in .NET Standard to give a new file the permissions of another.
                    bool inherits = old.Exists && !IsWindows;
                    if (inherits)
                    {
                        File.Copy(target, temporary);
                        CopyAcl(target, temporary);
                    }
                    WriteAndSync(temporary, inherits ? FileMode.Truncate : FileMode.CreateNew, content);
                    Rename(temporary, target);
                }
                finally
                {
                    DeleteUnlessOpen(temporary);
                }
            }
            SyncFolder(folder);
        }

        /// <summary>On Linux the group's bits are the mask of a file's ACL, so without it the group would gain rights.</summary>
        private static void CopyAcl(string from, string to)
        {
            if (!RuntimeInformation.IsOSPlatform(OSPlatform.Linux))
                return;
            byte[] name = Terminated("system.posix_acl_access"), acl = new byte[MaxAttribute];
            long length = WithLibc(() => (long)GetAttribute(Terminated(from), name, acl, (IntPtr)acl.Length));
            if (length > 0 && SetAttribute(Terminated(to), name, acl, (IntPtr)length, 0) != 0)
                throw new IOException($"the access list of {from} cannot be given to its successor");
        }

        private static void WriteAndSync(string path, FileMode mode, byte[] content)
        {
            using var file = new FileStream(path, mode, FileAccess.Write, FileShare.None);
            file.Write(content, 0, content.Length);
            file.Flush(true);
        }

        private static void DeleteUnlessOpen(string path)
        {
            try
            {
                new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.None).Dispose();
                File.Delete(path);
            }
            catch (Exception e) when (e is IOException or UnauthorizedAccessException)
            {
                // It is gone already, or another process is still writing it.
            }
        }

        /// <summary>Tries for two seconds, since a virus scanner or a reader may hold the target for a moment.</summary>
        private static void Rename(string source, string target)
        {
            const int ReplaceExisting = 1, WriteThrough = 8;
            for (int attempt = 1; ; attempt++)
            {
                try
                {
                    // On Windows, File.Replace can fail after it has taken the old file away.
                    if (IsWindows && !MoveFileExW(source, target, ReplaceExisting | WriteThrough))
                        throw new IOException($"{target} cannot be replaced", new Win32Exception());
                    if (!IsWindows && File.Exists(target))
                        File.Replace(source, target, null);
                    else if (!IsWindows)
                        File.Move(source, target);
                    return;
                }
                catch (Exception e) when (attempt < Attempts && e is IOException or UnauthorizedAccessException)
                {
                    Thread.Sleep(50);
                }
            }
        }

        private static string FollowLinks(string path)
        {
            var buffer = new byte[4096];
            for (int links = 0; links < MaxLinks; links++)
            {
                long length = WithLibc(() => (long)ReadLink(Terminated(path), buffer, (IntPtr)buffer.Length));
                if (length < 0)
                    return path;
                // The system resolves a leading "..", since the folder of the link may itself be a link.
                string next = Path.Combine(Path.GetDirectoryName(path)!, Encoding.UTF8.GetString(buffer, 0, (int)length));
                if (RealPath(Terminated(Path.GetDirectoryName(next)!), buffer) == IntPtr.Zero)
                    throw new DirectoryNotFoundException($"{path} links into a folder that is missing");
                path = Path.Combine(Encoding.UTF8.GetString(buffer, 0, Array.IndexOf(buffer, (byte)0)), Path.GetFileName(next));
            }
            throw new IOException($"{path} lies in a circle of symbolic links");
        }

        /// <summary>Makes the rename durable. Some drives cannot sync a folder, and the file is whole either way.</summary>
        private static void SyncFolder(string folder)
        {
            int handle = (int)WithLibc(() => Open(Terminated(folder), 0));
            if (handle >= 0)
            {
                _ = Sync(handle);
                _ = Close(handle);
            }
        }

        /// <summary>Makes a call to the C library, or gives -1 on a platform that has none.</summary>
        private static long WithLibc(Func<long> call)
        {
            try
            {
                return IsWindows ? -1 : call();
            }
            catch (Exception e) when (e is DllNotFoundException or EntryPointNotFoundException)
            {
                return -1;
            }
        }

        private static byte[] Terminated(string path) => Encoding.UTF8.GetBytes(path + "\0");

        [DllImport("libc", EntryPoint = "readlink")]
        private static extern IntPtr ReadLink(byte[] path, byte[] buffer, IntPtr size);

        [DllImport("libc", EntryPoint = "realpath")]
        private static extern IntPtr RealPath(byte[] path, byte[] buffer);

        [DllImport("libc", EntryPoint = "getxattr")]
        private static extern IntPtr GetAttribute(byte[] path, byte[] name, byte[] value, IntPtr size);

        [DllImport("libc", EntryPoint = "setxattr")]
        private static extern int SetAttribute(byte[] path, byte[] name, byte[] value, IntPtr size, int flags);

        [DllImport("libc", EntryPoint = "open")]
        private static extern int Open(byte[] path, int flags);

        [DllImport("libc", EntryPoint = "fsync")]
        private static extern int Sync(int handle);

        [DllImport("libc", EntryPoint = "close")]
        private static extern int Close(int handle);

        [DllImport("kernel32", CharSet = CharSet.Unicode, SetLastError = true)]
        private static extern bool MoveFileExW(string source, string target, int flags);
    }
}
