import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  chmodSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { InvalidGraphError } from "savegraph";
import { loadFile, saveFile } from "savegraph/node";
import { holderOf, repository, smallTown } from "./support.js";

const scratch = mkdtempSync(join(tmpdir(), "savegraph-"));
const newFolder = () => mkdtempSync(join(scratch, "case-"));
after(() => rmSync(scratch, { recursive: true }));

test("a symlink and the permissions survive a write", async () => {
  const folder = newFolder();
  const [link, file] = [join(folder, "link.sav"), join(folder, "town.sav")];
  symlinkSync("town.sav", link);
  const { save, ann } = smallTown();
  await saveFile(save, link);
  chmodSync(file, 0o600);
  ann.name = "Eve";
  await saveFile(save, link);
  assert.ok(lstatSync(link).isSymbolicLink());
  assert.equal(statSync(file).mode & 0o777, 0o600);
  assert.equal((await loadFile(file)).root.people[0].name, "Eve");
});

test("an ACL survives a write", { skip: process.platform !== "linux" }, async () => {
  const file = join(newFolder(), "town.sav");
  const python = (call: string) =>
    execFileSync("python3", ["-c", `import os, sys; print(${call})`, file], { encoding: "utf8" });
  const attribute = "sys.argv[1], 'system.posix_acl_access'";
  // user::rw-, user:12345:rw-, group::---, mask::rw-, other::---
  const acl =
    "0200000001000600ffffffff020006003930000004000000ffffffff10000600ffffffff20000000ffffffff";
  const { save } = smallTown();
  await saveFile(save, file);
  python(`os.setxattr(${attribute}, bytes.fromhex('${acl}'))`);
  await saveFile(save, file);
  assert.equal(python(`os.getxattr(${attribute}).hex()`).trim(), acl);
});

test("a failed write leaves the old file, and a good one deletes abandoned temp files", async () => {
  const folder = newFolder();
  const [file, temp] = [join(folder, "a.sav"), join(folder, ".a.sav.0123456789abcdef.tmp")];
  writeFileSync(temp, "");
  utimesSync(temp, 0, 0);
  const { save, bo } = smallTown();
  await saveFile(save, file);
  const before = readFileSync(file);
  bo.id = 1;
  await assert.rejects(saveFile(save, file), InvalidGraphError);
  assert.deepEqual([readFileSync(file), readdirSync(folder)], [before, ["a.sav"]]);
});

test("a save that the heap has no room for is a LimitError, not the end of the program", async () => {
  const file = join(newFolder(), "large.sav");
  const save = holderOf("list<list<int8>>");
  save.root.value = Array.from({ length: 100 }, () => new Array(20_000).fill(1));
  await saveFile(save, file);
  const script = `import { loadFile } from "./src/node.ts";
    await loadFile(process.argv[1]).then((save) => save.root.value).catch((e) => console.log(e.name));`;
  const node = ["--max-old-space-size=40", "--max-semi-space-size=1", "--import=tsx"];
  const options = { cwd: repository("typescript"), encoding: "utf8" } as const;
  assert.equal(
    execFileSync(process.execPath, [...node, "--input-type=module", "-e", script, file], options),
    "LimitError\n",
  );
});

test("of overlapping writes, the last call wins", async () => {
  const file = join(newFolder(), "a.sav");
  const { save, ann } = smallTown();
  const writes = ["x".repeat(5_000_000), "last"].map((name) => {
    ann.name = name;
    return saveFile(save, file);
  });
  await Promise.all(writes);
  assert.equal((await loadFile(file)).root.people[0].name, "last");
});
