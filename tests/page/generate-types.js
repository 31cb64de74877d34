// Writes the types of the page and of the games' drawings from docs/messages.schema.json.
// With --check it writes nothing, and fails if a file is stale.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const ROOT = new URL("../../", import.meta.url);
const OPTIONS = {
  bannerComment: "// Generated from docs/messages.schema.json by `make page-types`. Do not edit.",
  style: { printWidth: 100 },
  unknownAny: false,
  unreachableDefinitions: true,
};
/** These add rules by game or by phase, which TypeScript cannot follow. */
const CONDITIONS = new Set(["allOf", "if", "then", "else"]);

const schema = JSON.parse(readFileSync(new URL("docs/messages.schema.json", ROOT), "utf8"));
const games = schema.$defs.GameState.properties.game.enum;

/** A part of the schema in the older draft that the library reads, without its conditions. */
function simplified(part) {
  if (Array.isArray(part)) return part.map(simplified);
  if (part === null || typeof part !== "object") return part;
  const kept = Object.entries(part).filter(([key]) => !CONDITIONS.has(key));
  const { prefixItems, ...rest } = Object.fromEntries(kept.map(([k, v]) => [k, simplified(v)]));
  if (prefixItems) rest.items = prefixItems;
  if (rest.$ref) rest.$ref = rest.$ref.replace(/\w+\./, "");
  return rest;
}

/** A game's definitions are named `GAME.NAME`, and the server's have no such prefix. */
function definitionsOf(game) {
  const own = Object.entries(schema.$defs).flatMap(([key, definition]) => {
    const [name, owner] = key.split(".").reverse();
    return owner === game ? [[name, simplified(definition)]] : [];
  });
  return Object.fromEntries(own);
}

const record = (title, description, properties, $defs) => ({
  title,
  description,
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
  $defs,
});

/** The page serves any game, so its types name none. */
function forPage() {
  const $defs = definitionsOf(undefined);
  const number = { type: "integer" };
  $defs.GameState.properties.game = $defs.GameEvent.properties.type = { type: "string" };
  Object.assign($defs.GameEvent.properties, {
    id: number,
    seq: number,
    seat: { anyOf: [number, { type: "null" }] },
  });
  $defs.GameEvent.required.push("seat");
  const packages = schema.allOf.map((rule) => [
    rule.if.properties.package.const,
    rule.then.properties.data,
  ]);
  return record("Packages", "The data of each package.", Object.fromEntries(packages), $defs);
}

function forDrawing(game) {
  const rulesOf = (name) =>
    schema.$defs[name].allOf.find((rule) => rule.if.properties?.game?.const === game).then;
  const { view, result } = rulesOf("GameState").properties;
  const { details, choices } = rulesOf("GamePreview").properties;
  const [[shown], [effect]] = [view.anyOf, choices.items.properties.effect.anyOf];
  const parts = simplified({ view: shown, result, details, effect });
  return record("Parts", "What the game puts into the packages.", parts, definitionsOf(game));
}

const files = [["tafelrunde/page/server/packages.d.ts", forPage()]];
for (const game of games) {
  if (existsSync(new URL(`${game}/drawing`, ROOT))) {
    files.push([`${game}/drawing/packages.d.ts`, forDrawing(game)]);
  }
}

for (const [path, source] of files) {
  const file = new URL(path, ROOT);
  // The library notes of each definition that the schema refers to it, which says nothing here.
  const types = (await compile(source, source.title, OPTIONS))
    .replace(/( \*\n)? \* This interface was referenced by .*\n \* via the .*\n/g, "")
    .replaceAll("/**\n */\n", "");
  if (!process.argv.includes("--check")) {
    writeFileSync(file, types);
  } else if (!existsSync(file) || readFileSync(file, "utf8") !== types) {
    console.error(`${path} is stale: run 'make page-types'.`);
    process.exitCode = 1;
  }
}
