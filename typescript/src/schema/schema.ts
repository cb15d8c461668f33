import { quote } from "../errors.js";
import { checkHistory, type History, isNamedStep, parseDescription } from "./history.js";
import {
  addOnOf,
  CONSTANT_LINE,
  DescriptorError,
  demand,
  FIELD_LINE,
  IS_QUALIFIED,
  isTypeWord,
  MAX_TYPE_DEPTH,
  parseLiteral,
  parseType,
  TYPE_LINE,
} from "./syntax.js";
import {
  type ClassDef,
  type Declaration,
  type Field,
  isInteger,
  partsOf,
  type StructDef,
  type Type,
} from "./types.js";

const FIRST_ADD_ON_NUMBER = 49_152;

interface Size {
  depth: number;
  parts: number;
}

/** The types that descriptors declare, checked against the rules of the format. */
export class Schema {
  readonly byName = new Map<string, Declaration>();
  readonly byNumber = new Map<number, Declaration>();
  readonly #addOns: Set<string>;
  readonly #checked = new Set<ClassDef>();
  readonly #sizes = new Map<StructDef, Size>();
  /** The names that are used as classes or interfaces, whether or not a line describes them. */
  readonly #targets = new Set<string>();

  constructor(
    readonly history: History,
    lines: readonly string[],
  ) {
    checkHistory(history);
    this.#addOns = new Set(history.addOns.map((addOn) => addOn.name));
    this.#add(lines);
  }

  static parse(description: string): Schema {
    const { history, lines } = parseDescription(description);
    return new Schema(history, lines);
  }

  /** Adds the types and constants that only `other` has. Types that both have keep their fields. */
  extend(other: Schema): void {
    const [ours, theirs] = [this.history, other.history];
    demand(
      ours.name === theirs.name && ours.version === theirs.version,
      `they are of ${theirs.name} version ${theirs.version}, but the file is of ${ours.name} version ${ours.version}`,
    );
    const had = new Set(ours.steps);
    const missing = theirs.steps.find((step) => isNamedStep(step) && !had.has(step));
    demand(!missing, `the file has not had the step ${missing}`);
    const lines: string[] = [];
    let free = FIRST_ADD_ON_NUMBER;
    for (const added of other.byName.values()) {
      const known = this.byName.get(added.name);
      const kind = known?.kind ?? (this.#targets.has(added.name) ? "class" : added.kind);
      demand(kind === added.kind, `${added.name} is another kind of type in the file`);
      if (!known) {
        while (this.byNumber.has(free) || other.byNumber.has(free)) free++;
        const renumber = addOnOf(added.name) && this.byNumber.has(added.number);
        lines.push(describe(renumber ? { ...added, number: free++ } : added));
      } else if (known.kind === "enum" && added.kind === "enum") {
        for (const [name, number] of added.numbers) {
          if (!known.numbers.has(name) && !known.names.has(number)) {
            lines.push(`constant ${known.name}.${name} ${number}\n`);
          }
        }
      }
    }
    this.#add(lines.join("").split("\n").slice(0, -1));
  }

  #add(lines: readonly string[]): void {
    const added: Declaration[] = [];
    const bases = new Map<ClassDef, string>();
    const members: string[] = [];
    for (const line of lines) {
      const words = TYPE_LINE.exec(line);
      if (!words) {
        members.push(line);
        continue;
      }
      const declaration = this.#declare(words);
      added.push(declaration);
      if (declaration.kind === "class" && words[5]) bases.set(declaration, words[5]);
    }
    for (const [subclass, name] of bases) {
      const base = this.byName.get(name);
      demand(base?.kind === "class", `the base of ${subclass.name} is not a described class`);
      subclass.base = base;
    }
    for (const line of members) {
      const constant = CONSTANT_LINE.exec(line);
      const field = FIELD_LINE.exec(line);
      if (constant) this.#addConstant(constant);
      else if (field) this.#addField(field);
      else throw new DescriptorError(`the line ${quote(line)} is malformed`);
    }
    const names = new Map<Declaration, Set<string>>();
    for (const each of added) this.#check(each, names);
  }

  #declare([line, kind, name, digits, isAbstract, base, listed]: string[]): Declaration {
    const number = Number(digits);
    demand(
      kind === "class" || !(isAbstract || base || listed),
      `the line ${quote(line)} is malformed`,
    );
    demand(number >= 64 && number <= 65_535, `the number of ${name} is out of range`);
    demand(!isTypeWord(name), `a type cannot be named ${name}`);
    demand(!this.byName.has(name), `${name} is described twice`);
    demand(
      !this.byNumber.has(number),
      `${name} has the number of ${this.byNumber.get(number)?.name}`,
    );
    const interfaces = listed?.split(",") ?? [];
    demand(interfaces.length <= 256, `${name} has more than 256 interfaces`);
    for (const each of [name, ...interfaces]) this.#checkName(each);
    const declaration: Declaration =
      kind === "enum"
        ? { kind, name, number, numbers: new Map(), names: new Map() }
        : kind === "struct"
          ? { kind, name, number, fields: [] }
          : {
              kind: "class",
              name,
              number,
              isAbstract: Boolean(isAbstract),
              interfaces: new Set(interfaces),
              base: undefined,
              key: undefined,
              fields: [],
            };
    this.byName.set(name, declaration);
    this.byNumber.set(number, declaration);
    return declaration;
  }

  #checkName(name: string): void {
    demand(IS_QUALIFIED.test(name), `the name ${quote(name)} is malformed`);
    const addOn = addOnOf(name);
    demand(!addOn || this.#addOns.has(addOn), `the add-on of ${name} is not listed`);
  }

  #addConstant([, ownerName, name, digits]: string[]): void {
    const owner = this.byName.get(ownerName);
    const number = Number(digits);
    demand(owner?.kind === "enum", `${ownerName} is not a described enum`);
    demand(number <= 65_535, `the number of ${ownerName}.${name} is out of range`);
    demand(
      !owner.numbers.has(name) && !owner.names.has(number),
      `${ownerName}.${name} repeats a name or number`,
    );
    owner.numbers.set(name, number);
    owner.names.set(number, name);
  }

  #addField([, ownerName, name, plus, digits, typeText, key, defaultText]: string[]): void {
    const where = `${ownerName}.${name}`;
    const owner = this.byName.get(ownerName);
    demand(owner && owner.kind !== "enum", `${ownerName} is not a described class or struct`);
    const type = parseType(typeText, (target) => {
      this.#checkName(target);
      this.#targets.add(target);
      return this.byName.get(target);
    });
    const [slot, inAnnex, isKey, isSide] = [
      Number(digits),
      Boolean(plus),
      Boolean(key),
      name.startsWith("$"),
    ];
    const addOn = addOnOf(name);
    demand(inAnnex === (isSide || Boolean(addOn)), `${where} is on the wrong side of the annex`);
    demand(
      slot <= 16_000 && (slot >= 2 || inAnnex || owner.kind === "struct"),
      `the slot of ${where} is out of range`,
    );
    demand(owner.kind === "class" || !(inAnnex || isKey), `${where} cannot be in a struct`);
    demand(
      !isKey || (!inAnnex && (isInteger(type) || type.kind === "string")),
      `${where} cannot be a key`,
    );
    demand(
      !addOn || (this.#addOns.has(addOn) && addOn !== addOnOf(ownerName)),
      `the add-on of ${where} is not listed, or is that of its class`,
    );
    demand(
      !isSide || (("item" in type || type.kind === "map") && !defaultText),
      `the side field ${where} cannot be empty, or has a default`,
    );
    if (defaultText) parseLiteral(defaultText);
    owner.fields.push({ name, type, owner, slot, inAnnex, isKey, isSide, defaultText, index: 0 });
  }

  #check(declaration: Declaration, memo: Map<Declaration, Set<string>>): void {
    const { name } = declaration;
    if (declaration.kind === "enum") {
      demand(declaration.numbers.size, `${name} has no constants`);
      return;
    }
    const { fields } = declaration;
    demand(fields.length || declaration.kind === "class", `${name} has no fields`);
    const namesOf = (each: ClassDef | StructDef) => {
      if (!memo.has(each)) memo.set(each, new Set(each.fields.map((field) => field.name)));
      return memo.get(each) as Set<string>;
    };
    const slots = new Set(fields.map((field) => (field.inAnnex ? ~field.slot : field.slot)));
    demand(
      namesOf(declaration).size === fields.length && slots.size === fields.length,
      `two fields of ${name} have one name or slot`,
    );
    const bases = declaration.kind === "class" ? this.#basesOf(declaration) : [];
    let index = bases.reduce((sum, base) => sum + base.fields.length, 0);
    for (const field of fields) {
      const where = `${name}.${field.name}`;
      field.index = index++;
      demand(
        !bases.some((base) => namesOf(base).has(field.name)),
        `${where} repeats a field of a base`,
      );
      demand(
        !/^\$[^$]/.test(field.name) || namesOf(declaration).has(field.name.slice(1)),
        `${where} belongs to no field`,
      );
      this.#measure(field.type, 0, where);
    }
    if (declaration.kind === "class") {
      const keys = fields.filter((field) => field.isKey);
      for (const base of bases) {
        // A base that comes later in the text has no `key` yet, so it is checked first.
        if (!this.#checked.has(base)) this.#check(base, memo);
      }
      const inherited = declaration.base?.key;
      demand(keys.length + Number(Boolean(inherited)) <= 1, `${name} has two keys`);
      declaration.key = keys[0] ?? inherited;
      this.#checked.add(declaration);
    }
  }

  #basesOf(declaration: ClassDef): ClassDef[] {
    for (const each of declaration.interfaces) {
      demand(!this.byName.has(each), `the interface ${each} is also a described type`);
    }
    const bases: ClassDef[] = [];
    for (let base = declaration.base; base; base = base.base) {
      demand(bases.push(base) < 64, `${declaration.name} is its own base, or has over 63 bases`);
    }
    return bases;
  }

  /** Applies the limits on depth and parts. A struct that holds itself exceeds the first. */
  #measure(type: Type, around: number, where: string): Size {
    const tooDeep = `${where} holds itself, or is nested more than ${MAX_TYPE_DEPTH} deep`;
    demand(around <= MAX_TYPE_DEPTH, tooDeep);
    const struct = type.kind === "struct" ? type.declaration : undefined;
    let size = struct && this.#sizes.get(struct);
    if (!size) {
      const inner = partsOf(type);
      size = { depth: 0, parts: inner.length && !struct ? 2 : 1 };
      for (const part of inner) {
        const { depth, parts } = this.#measure(part, around + 1, where);
        size = { depth: Math.max(size.depth, depth + 1), parts: size.parts + parts };
      }
      if (struct) this.#sizes.set(struct, size);
    }
    demand(around + size.depth <= MAX_TYPE_DEPTH, tooDeep);
    demand(size.parts <= 10_000, `${where} has more than 10,000 parts`);
    return size;
  }
}

/** The descriptor lines of one type, with those of its fields that pass `keep`. */
export function describe(
  declaration: Declaration,
  keep: (field: Field) => boolean = () => true,
): string {
  const { kind, name, number } = declaration;
  let text = `${kind} ${name} ${number}`;
  if (kind === "enum") {
    for (const [constant, value] of declaration.numbers)
      text += `\nconstant ${name}.${constant} ${value}`;
    return `${text}\n`;
  }
  if (kind === "class") {
    if (declaration.isAbstract) text += " abstract";
    if (declaration.base) text += ` base=${declaration.base.name}`;
    if (declaration.interfaces.size) text += ` is=${[...declaration.interfaces].join(",")}`;
  }
  for (const field of declaration.fields.filter(keep)) {
    text += `\nfield ${name}.${field.name} ${field.inAnnex ? "+" : ""}${field.slot} ${field.type.text}`;
    if (field.isKey) text += " key";
    if (field.defaultText) text += ` default=${field.defaultText}`;
  }
  return `${text}\n`;
}
