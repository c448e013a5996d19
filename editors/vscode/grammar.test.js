// Runs the highlighting through VS Code's own engine.

const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

async function scopes(line) {
  await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const loadGrammar = async () => require("./syntaxes/thymos.tmLanguage.json");
  const grammar = await new textmate.Registry({ onigLib: oniguruma, loadGrammar }).loadGrammar("source.thymos");
  const { tokens } = grammar.tokenizeLine(line, null);
  return Object.fromEntries(tokens.map((it) => [line.slice(it.startIndex, it.endIndex), it.scopes[1]?.split(".")[0]]));
}

test("each kind of token has its scope", async () => {
  const found = await scopes('extend emotion år(by: foe) { poss m.rest > 2s and age(cost) == #7 "//" } // not');
  const wanted = {
    extend: "keyword",
    emotion: "storage",
    år: "entity",
    by: "variable",
    foe: undefined,
    poss: "keyword",
  };
  Object.assign(wanted, { rest: "variable", "2s": "constant", age: "support", cost: undefined, "#7": "constant" });
  Object.assign(wanted, { '"//"': "string", "// not": "comment" });
  for (const [token, scope] of Object.entries(wanted)) assert.equal(found[token], scope, token);
});

test("both editors know every keyword of the language", async () => {
  const read = (path) => readFileSync(`${__dirname}/${path}`, "utf8");
  const keywords = [...read("../../grammar/thymos.pest").matchAll(/^k_(\w+)/gm)].map((match) => match[1]);
  assert.ok(keywords.length > 100);
  for (const keyword of keywords) {
    assert.ok((await scopes(`${keyword} x in y`))[keyword], keyword);
    assert.match(read("../neovim/syntax/thymos.vim"), new RegExp(`\\b${keyword}\\b`));
  }
});
