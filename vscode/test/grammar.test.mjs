// Runs the grammar in the engine that Visual Studio Code uses.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm").buffer);
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(readFileSync("savegraph.tmLanguage.json", "utf8")),
}).loadGrammar("source.savegraph");

/** The innermost scope of the last token with this text. */
function scopeOf(word, text) {
  let state = textmate.INITIAL;
  let scope;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    scope = tokens.findLast((token) => line.slice(token.startIndex, token.endIndex) === word)?.scopes.at(-1) ?? scope;
    state = ruleStack;
  }
  return scope?.replace(".savegraph", "");
}

for (const [word, scope, text] of [
  ["class", "storage.type", "abstract class A : B {}"],
  ["key", "storage.modifier", "class A { key id: int32; }"],
  ["key", "variable.other.property", "class A { key: int32; }"],
  ["queue", "variable.other.property", "class A { a: bool\n queue: int32; }"],
  ["map", "support.type", "class A { a: map<string, B>; }"],
  ["B", "entity.name.type", "class A { a: map<string, B>; }"],
  ["b", "variable.other.property", 'class A { a: S = {x: "};"}; b: bool; }'],
  ["-2e-3", "constant.numeric", "class A { a: float32 = -2e-3; }"],
  ["\\'", "constant.character.escape", "class A { a: char = '\\''; }"],
  ["Y", "variable.other.enummember", 'enum E { @was("X") Y }'],
  ["@was", "entity.name.function.decorator", '@was("X") struct S {}'],
  ["/// Doc.", "comment.line.documentation", "/// Doc."],
  ["struct", "storage.type", "/* {\n */ struct S {}"],
]) {
  test(`${word} is ${scope} in ${JSON.stringify(text)}`, () => assert.equal(scopeOf(word, text), scope));
}

test("the extension has the version of the other packages", () => {
  const version = (file) => JSON.parse(readFileSync(file, "utf8")).version;
  assert.equal(version("package.json"), version("../typescript/package.json"));
});
