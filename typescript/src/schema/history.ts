import { quote } from "../errors.js";
import { demand, IS_NAME } from "./syntax.js";

/** A further schema, such as that of a mod, whose data lies in the same graph. */
export interface AddOn {
  readonly name: string;
  readonly version: number;
  readonly steps: readonly string[];
  /** The schema or add-on that it extends. */
  readonly base: string | undefined;
}

/** Which schema wrote a save, and in which state. */
export interface History {
  readonly name: string;
  readonly version: number;
  readonly steps: readonly string[];
  readonly addOns: readonly AddOn[];
}

export const MAX_ADD_ONS = 4096;
export const MAX_STEPS = 65_535;

export function isNamedStep(step: string): boolean {
  return !step.includes("@");
}

export function checkHistory(history: History): void {
  const listed = new Set<string>();
  let steps = 0;
  demand(history.addOns.length <= MAX_ADD_ONS, `there are more than ${MAX_ADD_ONS} add-ons`);
  for (const each of [{ ...history, base: undefined }, ...history.addOns]) {
    demand(IS_NAME.test(each.name), `the name ${quote(each.name)} is malformed`);
    demand(!listed.has(each.name), `the name ${each.name} is listed twice`);
    demand(each.version < 2 ** 31, `the version of ${each.name} is out of range`);
    demand(
      each.base === undefined || listed.has(each.base),
      `the base of ${each.name} is not listed before it`,
    );
    listed.add(each.name);
    steps += each.steps.length;
    demand(steps <= MAX_STEPS, `there are more than ${MAX_STEPS} steps`);
    checkSteps(each.steps, each.version);
  }
}

function checkSteps(steps: readonly string[], version: number): void {
  const seen = new Set<string>();
  for (const step of steps) {
    const number = /^([1-9][0-9]*)@[0-9a-f]{8,32}$/.exec(step)?.[1];
    demand(
      number ? Number(number) <= version : IS_NAME.test(step),
      `the step ${quote(step)} is malformed, or later than the version`,
    );
    demand(!seen.has(number ?? step), `the step ${step} is listed twice`);
    seen.add(number ?? step);
  }
}

/** Splits the text that `savegraph describe` prints into its history and its descriptor lines. */
export function parseDescription(text: string): { history: History; lines: string[] } {
  const [first = "", ...rest] = text
    .replace(/^\uFEFF/, "")
    .split(/\r?\n/)
    .filter(Boolean);
  const head = /^schema (\S+) ([0-9]+)$/.exec(first);
  demand(head, 'the first line is not "schema NAME VERSION"');
  const steps: string[] = [];
  const addOns: AddOn[] = [];
  const lines: string[] = [];
  for (const line of rest) {
    const addOn = /^add-on (\S+) ([0-9]+)(?: base=(\S+))?(?: steps=(\S+))?$/.exec(line);
    if (addOn) {
      const [, name, version, base, own] = addOn;
      addOns.push({ name, version: Number(version), steps: own?.split(",") ?? [], base });
    } else if (line.startsWith("step ")) {
      steps.push(line.slice("step ".length));
    } else {
      lines.push(line);
    }
  }
  return { history: { name: head[1], version: Number(head[2]), steps, addOns }, lines };
}

export function printHistory({ name, version, steps, addOns }: History): string {
  const lines = [`schema ${name} ${version}`, ...steps.map((step) => `step ${step}`)];
  for (const each of addOns) {
    const base = each.base ? ` base=${each.base}` : "";
    const own = each.steps.length ? ` steps=${each.steps.join(",")}` : "";
    lines.push(`add-on ${each.name} ${each.version}${base}${own}`);
  }
  return `${lines.join("\n")}\n`;
}
