import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const EDITOR = new URL("../../target/savegraph-editor.html", import.meta.url).href;

/** Starts the browser that CHROMIUM names, or else one that is on the PATH. */
export function launch(): Promise<Browser> {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("put chromium on the PATH, or its path into CHROMIUM");
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", "--disable-sync"],
  });
}

export async function newEditor(
  browser: Browser,
  options: BrowserContextOptions = {},
): Promise<Page> {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    offline: true,
    ...options,
  });
  await page.goto(EDITOR);
  return page;
}

export function button(page: Page, name: string | RegExp) {
  return page.getByRole("button", { name, exact: true });
}

/** Answers the file dialog that a button opens. */
export async function choose(
  page: Page,
  buttonName: string,
  file: string | Uint8Array,
  name = "game.sav",
): Promise<void> {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, buttonName).click(),
  ]);
  await chooser.setFiles(
    typeof file === "string" ? file : { name, mimeType: "", buffer: Buffer.from(file) },
  );
}

export async function openSave(page: Page, file: string | Uint8Array): Promise<void> {
  await choose(page, "Choose a file…", file);
  await page.locator(".tile").first().waitFor();
}

export async function showClass(page: Page, name: string): Promise<void> {
  await page
    .getByRole("navigation")
    .locator("button.tinted", { has: page.getByText(name, { exact: true }) })
    .click();
  await page.locator(".grid-body .grid-row").first().waitFor();
}

export async function search(page: Page, query: string): Promise<void> {
  await page.locator("#search").fill(query);
  await page.keyboard.press("Enter");
  await page.locator("h1", { hasText: query }).locator(".count").waitFor();
}
