// Times the editor against `savegraph inspect`: benchmark.ts TOWN.sav SAVEGRAPH_COMMAND...
import { execFileSync } from "node:child_process";
import { loadavg } from "node:os";
import { button, launch, newEditor, openSave, search, showClass } from "../test/browser.js";

const [file, command, ...args] = process.argv.slice(2);
const ROUNDS = 7;
const browser = await launch();

async function seconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

function summary(values: number[]): string {
  const sorted = values.toSorted((a, b) => a - b).map((value) => value.toFixed(2));
  return `${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted.at(-1)})`;
}

// The two take turns, so that other work on the machine slows both alike.
const [inspects, opens]: number[][] = [[], []];
for (let round = 0; round < ROUNDS; round++) {
  inspects.push(await seconds(() => execFileSync(command, [...args, "inspect", file])));
  const fresh = await newEditor(browser);
  opens.push(await seconds(() => openSave(fresh, file)));
  await fresh.close();
}
console.log(`savegraph inspect  ${summary(inspects)} s`);
console.log(`open in the editor ${summary(opens)} s`);
console.log(`ratio              ${summary(opens.map((open, i) => open / inspects[i]))}`);

const page = await newEditor(browser);
page.setDefaultTimeout(180_000);
// A page is frozen while it draws no frame.
await page.evaluate(`{
  let last = performance.now();
  window.longestFrame = 0;
  requestAnimationFrame(function tick(now) {
    longestFrame = Math.max(longestFrame, now - last);
    last = now;
    requestAnimationFrame(tick);
  });
}`);

const idle = () => page.locator(".grid[aria-busy=false]:has([aria-sort=ascending])").waitFor();
const steps: Record<string, () => Promise<unknown>> = {
  open: () => openSave(page, file),
  "show a table": () => showClass(page, "Person"),
  "scroll it 20 times": async () => {
    for (let i = 1; i <= 20; i++) {
      await page
        .getByRole("grid")
        .evaluate((grid, part) => grid.scrollTo(0, grid.scrollHeight * part), i / 20);
      await page.waitForFunction(() => document.elementFromPoint(400, 400)?.closest(".grid-row"));
    }
  },
  "sort by name": () => button(page, "name").click().then(idle),
  search: () => search(page, "1234"),
  "find referrers": () =>
    page
      .locator(".hit")
      .first()
      .click()
      .then(() => page.locator(".item").first().waitFor()),
  edit: async () => {
    await page.getByLabel("name", { exact: true }).fill("Ann");
    await page.keyboard.press("Enter");
    await page.locator(".edited").waitFor();
  },
  download: () => Promise.all([page.waitForEvent("download"), button(page, "Download").click()]),
  compare: async () => {
    await button(page, "Compare").click();
    await button(page, "Review my edits").click();
    await page.locator(".difference").waitFor();
  },
};
// Unlike the frames, the CPU time of the page's thread does not depend on other work on the machine.
const devTools = await page.context().newCDPSession(page);
await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
async function pageCpu(): Promise<number> {
  const { metrics } = await devTools.send("Performance.getMetrics");
  return 1000 * (metrics.find((metric) => metric.name === "TaskDuration")?.value ?? Number.NaN);
}

for (const [name, step] of Object.entries(steps)) {
  await page.evaluate("longestFrame = 0");
  const before = await pageCpu();
  const time = await seconds(step);
  const cpu = Math.round((await pageCpu()) - before);
  const frame = Math.round(await page.evaluate<number>("longestFrame"));
  console.log(
    `${name.padEnd(18)} ${time.toFixed(2)} s, page CPU ${cpu} ms, longest frame ${frame} ms`,
  );
}
console.log(`load average ${loadavg()[0].toFixed(1)}, Chromium ${browser.version()}`);
await browser.close();
