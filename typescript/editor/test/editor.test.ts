import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { load } from "savegraph";
import { descriptors } from "../../../compiler/src/test/golden/typescript/Town.js";
import { caseFile, holderOf, repository, smallTown } from "../../test/support.js";
import {
  button,
  choose,
  EDITOR,
  launch,
  newEditor,
  openSave,
  search,
  showClass,
} from "./browser.js";

const browser = await launch();
after(() => browser.close());

/** A test with an editor of its own, which must log no error and ask for no address. */
function editorTest(
  name: string,
  file: Uint8Array | undefined,
  run: (page: Page) => Promise<void>,
): void {
  test(name, async () => {
    const page = await newEditor(browser);
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(String(error)));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on(
      "request",
      (request) =>
        /^(blob|data):/.test(request.url()) ||
        request.url() === EDITOR ||
        problems.push(request.url()),
    );
    if (file) await openSave(page, file);
    await run(page);
    assert.deepEqual(problems, []);
    await page.close();
  });
}

const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const sees = (page: Page, text: string | RegExp, within = "body") =>
  page.locator(within).getByText(text).first().waitFor();
const heading = (page: Page, text: string) => page.locator("h1", { hasText: text }).waitFor();

async function enter(page: Page, label: string, text: string): Promise<void> {
  await field(page, label).fill(text);
  await page.keyboard.press("Enter");
}

async function showFirst(page: Page, className: string): Promise<void> {
  await showClass(page, className);
  await page.locator("#row-0 > div").first().click();
}

/** The path of the file that the browser downloads after the click. */
async function download(page: Page, buttonName = "Download"): Promise<string> {
  const [started] = await Promise.all([
    page.waitForEvent("download"),
    button(page, buttonName).click(),
  ]);
  return started.path();
}

const downloaded = async (page: Page, buttonName?: string) =>
  load(readFileSync(await download(page, buttonName)));

function town(edit: (parts: ReturnType<typeof smallTown>) => void = () => {}): Uint8Array {
  const parts = smallTown();
  parts.market.agents.push(
    parts.save.new("AgentInPoint", { agent: parts.bo, enterTime: 2n ** 60n + 1n }),
  );
  edit(parts);
  return parts.save.toBytes();
}

editorTest("Java loads a download with every kind of edit", town(), async (page) => {
  await showFirst(page, "Person");
  await enter(page, "name", "Anne 😀");
  await enter(page, "position.y", "0.1");
  await field(page, "job").selectOption("FARMER");
  await button(page, "Clear partner").click();
  await button(page, "Set target").click();
  await page.keyboard.type("bo");
  await page.keyboard.press("Enter");
  await button(page, "Add to places").click();
  await enter(page, "Key of places[new2]", "home");
  await button(page, "Set places[home]").click();
  await page.getByRole("option", { name: "AgentPoint 10" }).click();
  await button(page, "Remove places[work]").click();
  await page
    .getByRole("navigation")
    .getByText(/^World #/)
    .click();
  await button(page, "Add to people").click();
  await button(page, "New Person").click();
  await sees(page, "3 items");
  await showFirst(page, "AgentInPoint");
  // This one is still being typed when the download starts.
  await field(page, "enterTime").fill("9223372036854775807");
  const json = execFileSync(
    process.env.SAVEGRAPH ?? repository("savegraph"),
    ["to-json", await download(page)],
    { encoding: "utf8" },
  );
  const objects = new Map<string, Record<string, unknown>>(
    JSON.parse(json).objects.map((each: { $id: string }) => [each.$id, each]),
  );
  assert.deepEqual(objects.get("Person:1"), {
    $id: "Person:1",
    $class: "Person",
    id: 1,
    name: "Anne 😀",
    position: { x: 0, y: 0.1, z: 0 },
    health: 100,
    job: "FARMER",
    partner: null,
    places: { home: { $ref: "AgentPoint:10" } },
    target: { $ref: "Person:2" },
  });
  assert.equal(objects.get("Person:11")?.health, 100);
  assert.match(json, /"enterTime": ?"9223372036854775807"/);
});

editorTest("a wrong value is refused in place, and holds up the download", town(), async (page) => {
  await showFirst(page, "Person");
  await enter(page, "id", "2");
  await sees(page, "Bo (Person 2) already has this key.");
  await page.keyboard.press("Escape");
  await enter(page, "health", "2147483648");
  await sees(page, "Enter a whole number from -2147483648 to 2147483647.");
  await button(page, "Download").click();
  await sees(page, "Correct this value first");
  await page.keyboard.press("Escape");
  assert.deepEqual(readFileSync(await download(page)), Buffer.from(town()));
});

editorTest(
  "a deletion takes along what requires the object, and undo brings all back",
  town(),
  async (page) => {
    await search(page, "Person 2");
    await page.locator(".hit").first().click();
    await button(page, "Delete").click();
    await sees(page, "1 object of the class AgentInPoint");
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await sees(page, "not in the save any more");
    const { root } = await downloaded(page);
    assert.deepEqual(
      [root.people.length, root.people[0].partner, root.points[0].agents],
      [1, null, []],
    );
    await page.keyboard.press("Control+z");
    await field(page, "name").waitFor();
    assert.deepEqual(readFileSync(await download(page)), Buffer.from(town()));
    await page.keyboard.press("Control+Shift+z");
    await sees(page, "not in the save any more");
  },
);

editorTest(
  "a download explains a graph that is incomplete or loses objects",
  town(),
  async (page) => {
    await choose(page, "Add the schema’s types…", Buffer.from(descriptors), "town.types");
    await page.getByRole("navigation").getByText("PersonPlan").waitFor();
    await page
      .getByRole("navigation")
      .getByText(/^World #/)
      .click();
    await button(page, "Add to plans").click();
    await button(page, "New PersonPlan").click();
    await button(page, "Download").click();
    await sees(page, "a required Person is not set");
    await button(page, "Show the object").click();
    await sees(page, "Required");
    await page.locator(".item", { hasText: "plans[0]" }).click();
    await button(page, "Remove plans[0]").click();
    await button(page, "Download").click();
    await sees(page, "1 object of the class PersonPlan");
    assert.equal((await downloaded(page, "Download without them")).root.plans.length, 0);
  },
);

editorTest("references lead on and back, as links and as a graph", town(), async (page) => {
  await showFirst(page, "Person");
  await page.getByRole("region", { name: "Fields" }).getByText("Bo", { exact: true }).click();
  await heading(page, "Bo");
  await sees(page, "people[1]");
  assert.deepEqual(await page.locator(".item .via").allTextContents(), [
    "partner",
    "agent",
    "people[1]",
  ]);
  await button(page, "Back").click();
  await heading(page, "Ann");
  await button(page, "Graph").click();
  await page.locator(".node", { hasText: "places[work]" }).click();
  await heading(page, "AgentPoint 10");
  await page.goBack();
  await heading(page, "Ann");
});

const crowd = town(({ save, world }) => {
  for (let id = 100; id < 5100; id++)
    world.people.push(save.new("Person", { id, name: `P${id}`, health: id % 1000 }));
});

editorTest("a table sorts, filters and works with the keyboard", crowd, async (page) => {
  await showClass(page, "Person");
  assert.ok((await page.getByRole("row").count()) < 100);
  await button(page, "health").click();
  await page.getByRole("button", { name: /^health/ }).click();
  await sees(page, "P999", "#row-0");
  await field(page, "Filter").fill("health >= 998, p4");
  await sees(page, "2 of 5,002");
  await field(page, "Filter").fill("age > 3");
  await sees(page, "There is no column “age”.");
  await field(page, "Filter").fill("");
  await sees(page, "P999", "#row-0");
  await page.getByRole("grid").press("End");
  await sees(page, "P5000", "#row-5001");
  await page.keyboard.press("Enter");
  await heading(page, "P5000");
  await button(page, "Back").click();
  await sees(page, "P5000", "#row-5001");
});

editorTest("search finds texts, numbers and keys, and shows the place", crowd, async (page) => {
  await page.keyboard.press("/");
  await page.keyboard.type("1152921504606846977\n");
  await sees(page, "enterTime", ".hit");
  await search(page, "999");
  assert.match(await page.locator(".hit").first().innerText(), /Person 999\s+id/);
  await sees(page, "11 matches");
  await page.locator(".hit").first().click();
  await page.locator(".item", { hasText: "people[901]" }).click();
  await sees(page, "P999", ".revealed");
});

editorTest("a comparison lists what was changed, added and removed", town(), async (page) => {
  const earlier = town(({ save, world, ann, market }) => {
    ann.health = 55;
    market.agents[0].enterTime = 7n;
    world.people.unshift(save.new("Person", { id: 3, name: "Cy" }));
  });
  await button(page, "Compare").click();
  await choose(page, "Choose a save…", earlier);
  await sees(page, "Removed 1");
  const changes = await page.locator(".change").allTextContents();
  assert.deepEqual(changes, [
    "health55100",
    "enterTime71152921504606846977",
    "people[0]Cy (Person 3)",
  ]);
  await choose(page, "Choose a save…", holderOf("int8").toBytes());
  await sees(page, "Only saves of one game can be compared.");
  await button(page, "Close").click();
  await button(page, "Review my edits").click();
  await sees(page, "The two saves hold the same.");
});

const MARKUP = '<img id="injected" src="x"><script>throw 1</script>';
const marked = town(({ save, ann, bo }) => {
  ann.name = MARKUP;
  bo.name = "two\r\nlines";
  save.summary.set(MARKUP, MARKUP);
  save.thumbnail = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" id="injected"/>');
});

editorTest("text from a save stays text in every view", marked, async (page) => {
  const showsText = async () => {
    await sees(page, MARKUP, "main");
    assert.equal(await page.locator("#injected").count(), 0);
  };
  await sees(page, "no image that this browser knows");
  assert.equal(await field(page, `summary[${MARKUP}]`).inputValue(), MARKUP);
  await showClass(page, "Person");
  await showsText();
  await search(page, "<img");
  await showsText();
  await page.locator(".hit").last().click();
  await showsText();
  await button(page, "Graph").click();
  await page.locator(".node", { hasText: "two\\u000d↵lines" }).first().click();
  await showsText();
  await button(page, "Fields").click();
  await button(page, "Edit name in a larger box").click();
  await page.getByRole("dialog").getByRole("textbox").fill("three\nlines");
  await button(page, "Apply").click();
  assert.equal((await downloaded(page)).root.people[1].name, "three\r\nlines");
});

const modded = holderOf(
  "int8",
  "step Aging\nadd-on Magic 2 base=Test\nfield Holder.$$data +0 list<any?>",
);
modded.root.$$data.push("kept");
modded.thumbnail = readFileSync(repository("docs/editor.png"));

editorTest(
  "the overview shows the thumbnail, steps and add-ons, and a download keeps them",
  modded.toBytes({ packed: true }),
  async (page) => {
    await sees(page, "Magic version 2");
    await sees(page, "Aging");
    await page.waitForFunction(() => document.querySelector("img")?.naturalWidth);
    await button(page, "Add to summary").click();
    await enter(page, "summary[new1]", "Day 3");
    const save = await downloaded(page);
    assert.deepEqual(
      [save.packed, save.steps, save.addOns, save.root.$$data, save.summary.get("new1")],
      [true, ["Aging"], modded.addOns, ["kept"], "Day 3"],
    );
  },
);

editorTest("a bad file gets a plain message, and a dropped one opens", undefined, async (page) => {
  for (const [name, message] of [
    ["not-a-save.png", "This is not a Savegraph save."],
    ["not-a-save.empty", "the file is empty"],
    ["damaged.one-bit", "This save is damaged."],
    ["repeat.map-key-twice", "This save is damaged."],
    ["too-new.format-1000", "a later release"],
  ]) {
    await choose(page, "Choose a file…", caseFile(`town/refused/${name}.sav`));
    await sees(page, message, "dialog");
    await page.keyboard.press("Escape");
  }
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], "dropped.sav"));
      return transfer;
    },
    [...town()],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await heading(page, "dropped.sav");
});

editorTest("unsaved edits are not lost without a question", town(), async (page) => {
  await showFirst(page, "Person");
  await enter(page, "name", "Eve");
  await sees(page, "edited");
  const asked = page.waitForEvent("dialog");
  await page.evaluate(() => setTimeout(() => location.reload()));
  assert.equal((await asked).type(), "beforeunload");
  await (await asked).dismiss();
  await choose(page, "Open another save", caseFile("town/refused/damaged.one-bit.sav"));
  await button(page, "Discard and open").click();
  await button(page, "Close").click();
  assert.equal((await downloaded(page)).root.people[0].name, "Eve");
  await page.getByText("edited").waitFor({ state: "detached" });
  await choose(page, "Open another save", town(), "next.sav");
  await heading(page, "next.sav");
});

editorTest("no view is wider than a narrow window", town(), async (page) => {
  await page.setViewportSize({ width: 360, height: 640 });
  const fits = async () =>
    assert.ok(
      await page.evaluate(() =>
        [...document.querySelectorAll("html, main")].every(
          (each) => each.scrollWidth <= each.clientWidth,
        ),
      ),
    );
  await fits();
  await button(page, "Views and classes").click();
  await showClass(page, "Person");
  await fits();
  await page.locator("#row-0 > div").first().click();
  await field(page, "Key of places[work]").waitFor();
  await fits();
});
