// Follows a town from its root, with nothing but the code that flatc generates: read FILE.sav
import { readFileSync } from "node:fs";
import { ByteBuffer } from "flatbuffers";
import { Job, ListOfIdT, Save } from "./target/town-fbs.js";

/** One row of a collection's column. */
function itemsOf(column: ListOfIdT, row: number): number[] {
  return column.items.slice(row === 0 ? 0 : column.ends[row - 1], column.ends[row]);
}

const save = Save.getRootAsSave(new ByteBuffer(readFileSync(process.argv[2])));
// Another branch of the schema may have given the same number to something else.
const described = save.descriptors()!.split("\n");
for (const line of [
  "class World 72", "field World.people 2 list<Person>",
  "class Agent 67", "field Agent.name 2 string",
  "class Person 68", "field Person.job 2 Job", "field Person.target 5 weak<Agent>",
  "constant Job.IDLE 0", "constant Job.FARMER 1", "constant Job.SMITH 2",
]) {
  if (!described.some((it) => `${it} `.startsWith(`${line} `))) throw new Error(`the save does not have ${line}`);
}
const { strings, roots, types1 } = save.graph()!.unpack();
const [world, person, agent] = [types1!.world!, types1!.person!, types1!.agent!];
const name = (id: number) => strings[agent.name[id - agent.firstId]];

const main = roots!.values[roots!.keys.findIndex((key) => strings[key] === "main")];
for (const id of itemsOf(world.people!, main - world.firstId)) {
  const row = id - person.firstId;
  const target = person.target[row];
  console.log(name(id), Job[person.job[row]], "follows", target ? name(target) : "nobody");
}
