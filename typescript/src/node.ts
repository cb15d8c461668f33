import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import type { Stats } from "node:fs";
import {
  type FileHandle,
  lstat,
  open,
  readdir,
  readFile,
  readlink,
  realpath,
  rename,
  rm,
  stat,
} from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { MAX_FILE } from "./budget.js";
import { LimitError } from "./errors.js";
import { type AnyTypes, type LoadOptions, load, type Save, type WriteOptions } from "./save.js";

const ABANDONED_AFTER_MS = 10 * 60 * 1000;

/** Reads a file, and loads it as `load` does. */
export async function loadFile<Types = AnyTypes>(
  path: string,
  options?: LoadOptions<Types>,
): Promise<Save<Types>> {
  if ((await stat(path)).size > MAX_FILE) throw new LimitError("a save is smaller than 2 GiB");
  return load(await readFile(path), options);
}

/** Replaces a file atomically, and syncs it. A symlink and the permissions survive. */
export async function saveFile<Types>(
  save: Save<Types>,
  path: string,
  options?: WriteOptions,
): Promise<void> {
  const bytes = save.toBytes(options);
  // Writes to one path take turns, so the last call wins however the disk orders their steps.
  const key = resolve(path);
  const write = () => replace(key, bytes);
  const turn = (lastWrites.get(key) ?? Promise.resolve()).then(write, write);
  lastWrites.set(key, turn);
  await turn.finally(() => lastWrites.get(key) === turn && lastWrites.delete(key));
}

const lastWrites = new Map<string, Promise<void>>();

async function replace(path: string, bytes: Uint8Array): Promise<void> {
  const target = await followLinks(path);
  const [folder, prefix] = [dirname(target), `.${basename(target).slice(0, 50)}.`];
  const temp = join(folder, `${prefix}${randomBytes(8).toString("hex")}.tmp`);
  const old = await stat(target).catch(ignoring("ENOENT"));
  try {
    await withHandle(open(temp, "wx", old && 0o600), async (file) => {
      if (old) await copyPermissions(target, old, temp, file);
      await file.writeFile(bytes);
      await file.sync();
    });
    await renamePatiently(temp, target);
  } catch (error) {
    await rm(temp, { force: true });
    throw error;
  }
  // Windows and some drives cannot sync a folder. There the renamed file is synced instead.
  await withHandle(open(folder, "r"), (handle) => handle.sync()).catch(async (error) => {
    ignoring("EISDIR", "EPERM", "EINVAL", "EACCES", "ENOTSUP")(error);
    await withHandle(open(target, "r+"), (handle) => handle.sync());
  });
  // The save is on the disk by now, so a failure to tidy up must not fail it.
  await deleteAbandoned(folder, prefix).catch(() => {});
}

async function copyPermissions(
  target: string,
  old: Stats,
  temp: string,
  file: FileHandle,
): Promise<void> {
  // Only root may give a file away, and some file systems have no owners.
  await file.chown(-1, old.gid).catch(() => {});
  // If the writer is not in the file's group, its own must not gain that group's rights.
  let mode = (await file.stat()).gid === old.gid ? old.mode : old.mode & ~0o070;
  const onlyForGroup = mode & 0o070 & ~(mode << 3);
  if (onlyForGroup && process.platform === "linux") {
    // With an ACL these bits are only its mask. Node has no call for an ACL, but GNU cp copies it.
    await promisify(execFile)("cp", ["--attributes-only", "--preserve=mode", target, temp]).catch(
      () => {
        mode &= ~onlyForGroup;
      },
    );
  }
  await file.chmod(mode);
  await file.chown(old.uid, -1).catch(() => {});
}

async function withHandle(
  opening: Promise<FileHandle>,
  use: (handle: FileHandle) => Promise<void>,
): Promise<void> {
  const handle = await opening;
  await use(handle).finally(() => handle.close());
}

function ignoring(...codes: string[]): (error: NodeJS.ErrnoException) => undefined {
  return (error) => {
    if (!codes.includes(error.code ?? "")) throw error;
  };
}

/** Unlike `realpath`, this also follows a link to a file that does not exist yet. */
async function followLinks(path: string): Promise<string> {
  const real = await realpath(path).catch(ignoring("ENOENT"));
  const link = real ?? (await readlink(path).catch(ignoring("ENOENT", "EINVAL")));
  return real ?? (link ? followLinks(resolve(await realpath(dirname(path)), link)) : path);
}

/** On Windows, a virus scanner may hold the file for a moment. */
async function renamePatiently(from: string, to: string, wait = 10): Promise<void> {
  await rename(from, to).catch(async (error) => {
    if (wait > 1000) throw error;
    ignoring("EPERM", "EACCES", "EBUSY")(error);
    await setTimeout(wait);
    await renamePatiently(from, to, 2 * wait);
  });
}

/** Deletes the temp files of writers that were killed. */
async function deleteAbandoned(folder: string, prefix: string): Promise<void> {
  for (const name of await readdir(folder)) {
    if (!name.startsWith(prefix) || !/^[0-9a-f]{16}\.tmp$/.test(name.slice(prefix.length)))
      continue;
    const path = join(folder, name);
    if (Date.now() - (await lstat(path)).mtimeMs > ABANDONED_AFTER_MS) await rm(path);
  }
}
