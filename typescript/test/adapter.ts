// Puts the package to the conformance tests, through its public API alone.
// conformance-tests/README.md specifies the protocol.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import {
  allFields,
  Boxed,
  classOf,
  create,
  DamagedSaveError,
  ExactNaN,
  idOf,
  load,
  Outside,
  peek,
  type Save,
  SaveError,
  SaveObject,
  type Type,
  ValueMap,
  ValueSet,
} from "savegraph";

const REFUSALS: Record<string, string> = {
  NotASaveError: "not-a-save",
  DamagedSaveError: "damaged",
  TooNewError: "too-new",
  IncompatibleSaveError: "incompatible",
  LimitError: "limit",
};
const ANY: Type = { kind: "any", text: "any" };

function objectsOf(save: Save): SaveObject[] {
  return [...save.types.values()].flatMap((each) =>
    each.kind === "class" && !each.base ? save.all(each.name) : [],
  );
}

/** A new save that shares no object, struct or collection with the old one. */
function rebuild(old: Save): Save {
  const fresh = create(old.descriptors);
  fresh.losses = old.losses;
  const twins = new Map(objectsOf(old).map((each) => [each, fresh.new(classOf(each).name)]));
  const copy = (value: unknown): unknown => {
    if (value instanceof SaveObject) return twins.get(value);
    if (value instanceof Boxed) return new Boxed(value.type, copy(value.value));
    if (Array.isArray(value)) return value.map(copy);
    if (value instanceof Set || value instanceof ValueSet)
      return new ValueSet([...value].map(copy));
    if (value instanceof Map || value instanceof ValueMap)
      return new ValueMap([...value].map(([key, item]) => [copy(key), copy(item)]));
    if (value && Object.getPrototypeOf(value) === Object.prototype) {
      return Object.fromEntries(
        Object.entries(value).map(([name, member]) => [name, copy(member)]),
      );
    }
    return value;
  };
  for (const [each, twin] of twins) {
    for (const { name } of allFields(classOf(each))) twin[name] = copy(Reflect.get(each, name));
  }
  for (const [name, value] of old.roots) fresh.roots.set(name, copy(value));
  fresh.summary = old.summary;
  fresh.thumbnail = old.thumbnail;
  return fresh;
}

/** The save as JSON text. A rebuild alone would hide a misreading that writing undoes. */
function report(save: Save): string {
  // JavaScript's objects would move names such as "1" to the front.
  const members = (entries: [string, string][]) =>
    `{${entries.map(([name, json]) => `${JSON.stringify(name)}:${json}`)}}`;

  function spell(type: Type, value: unknown): string {
    if (value === null) return "null";
    if (type.kind === "optional") return spell(type.item, value);
    if (value instanceof SaveObject) return `{"$ref":"${idOf(value)}"}`;
    if (value instanceof Outside) {
      const key = scalar(value.key);
      return type.kind === "link"
        ? `{"$link":${key}}`
        : `{"$class":"${value.className}","$key":${key}}`;
    }
    if (type.kind === "any") return box(value);
    if (type.kind === "struct") {
      return members(
        type.declaration.fields.map((field) => [
          field.name,
          spell(field.type, Reflect.get(value as object, field.name)),
        ]),
      );
    }
    if (type.kind === "map") {
      return `[${[...(value as Map<unknown, unknown>)].map(([key, item]) => `[${spell(type.key, key)},${spell(type.value, item)}]`)}]`;
    }
    return "item" in type
      ? `[${[...(value as unknown[])].map((item) => spell(type.item, item))}]`
      : scalar(value);
  }

  function box(value: unknown): string {
    if (value instanceof Boxed) {
      const declaration = save.types.get(value.type);
      const json =
        declaration?.kind === "struct"
          ? spell({ kind: "struct", declaration, text: "" }, value.value)
          : scalar(value.value);
      return members([[value.type, json]]);
    }
    if (value instanceof ValueMap)
      return `{"map":${spell({ kind: "map", key: ANY, value: ANY, text: "" }, value)}}`;
    if (Array.isArray(value)) return spell({ kind: "list", item: ANY, text: "" }, value);
    if (value instanceof Uint8Array) return `{"bytes":${scalar(value)}}`;
    if (typeof value === "bigint") return `{"int64":${value}}`;
    return typeof value === "number" && !Object.is(value | 0, value)
      ? `{"float64":${scalar(value)}}`
      : scalar(value);
  }

  function object(each: SaveObject): string {
    const fields = allFields(classOf(each));
    const values = (side: boolean): [string, string][] =>
      fields
        .filter((field) => field.isSide === side)
        .map((field) => [field.name, spell(field.type, peek(each, field))]);
    const side = values(true).filter(([, json]) => json !== "null" && json !== "[]");
    return members([
      ["$id", `"${idOf(each)}"`],
      ["$class", `"${classOf(each).name}"`],
      ...values(false),
      ...(side.length ? [["$side", members(side)] as [string, string]] : []),
    ]);
  }

  const document: [string, string][] = [
    ["schema", scalar(save.schema)],
    ["version", scalar(save.version)],
    ["summary", members([...save.summary].map(([key, text]) => [key, scalar(text)]))],
    ["roots", members([...save.roots].map(([name, value]) => [name, spell(ANY, value)]))],
    ["objects", `[${objectsOf(save).map(object)}]`],
  ];
  const extras = save.descriptors
    .split("\n")
    .filter((line) => /^(class|struct|enum|field|constant) \S*[:$]/.test(line));
  for (const [name, list] of Object.entries({
    steps: save.steps,
    addOns: save.addOns,
    losses: save.losses,
    descriptors: extras,
  })) {
    if (list.length) document.push([name, JSON.stringify(list)]);
  }
  if (save.thumbnail) document.push(["thumbnail", scalar(save.thumbnail)]);
  return members(document);
}

function scalar(value: unknown): string {
  if (value instanceof ExactNaN) return `"NaN:${value.bits.toString(16)}"`;
  if (value instanceof Uint8Array) return `"${Buffer.from(value).toString("base64")}"`;
  if (Object.is(value, -0)) return '"-0.0"';
  if (typeof value === "number" && !Number.isFinite(value)) return `"${value}"`;
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

/** A `verify` request is a `load` without a schema. */
function answer(request: { file: string; schema?: string; out: string }): object {
  const descriptors = request.schema && readFileSync(join(request.schema, "types"), "utf8");
  let save: Save | undefined;
  try {
    save = load(readFileSync(request.file), { descriptors, maxMemory: 2 ** 30 });
    save.verify();
  } catch (error) {
    if (!(error instanceof SaveError && error.name in REFUSALS)) throw error;
    const kind = save && error instanceof DamagedSaveError ? "repeat" : REFUSALS[error.name];
    return { outcome: "refused", kind, message: error.message };
  }
  if (descriptors) {
    writeFileSync(join(request.out, "values.json"), report(save));
    writeFileSync(join(request.out, "saved-again.sav"), save.toBytes({ packed: false }));
    const rebuilt = rebuild(save);
    writeFileSync(join(request.out, "rebuilt.sav"), rebuilt.toBytes());
    writeFileSync(join(request.out, "rebuilt-packed.sav"), rebuilt.toBytes({ packed: true }));
  }
  return { outcome: "ok" };
}

const say = (message: object) => console.log(JSON.stringify(message));
say({
  name: "TypeScript",
  lacks: { conversion: "the package reads a save by its own descriptors" },
});
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  try {
    say(request.request === "prepare" ? { outcome: "ok" } : answer(request));
  } catch (error) {
    say({ outcome: "crashed", message: (error as Error).stack });
  }
}
