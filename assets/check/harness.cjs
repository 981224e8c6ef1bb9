// Runs solution.js on the puzzles that come on standard input. src/checker/language.rs has the protocol.

const { existsSync, readFileSync } = require("node:fs");
const { SourceMap } = require("node:module");
const { join } = require("node:path");
const { createInterface } = require("node:readline");
const { runInThisContext } = require("node:vm");

const [name, marker] = process.argv.slice(2);
const filename = join(__dirname, "solution.js");

/** Compiled TypeScript comes with a map back to its own lines. @param {string} trace @returns {string} */
function inSourceLines(trace) {
  if (!existsSync(`${filename}.map`)) return trace;
  const map = new SourceMap(JSON.parse(readFileSync(`${filename}.map`, "utf8")));
  return trace.replace(/solution\.js:(\d+):(\d+)/g, (place, line, column) => {
    const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
    return "originalLine" in entry ? `solution.ts:${entry.originalLine + 1}` : place;
  });
}

process.on("uncaughtException", (error) => {
  const lines = inSourceLines(String(error?.stack ?? error)).split("\n");
  console.error(lines.filter((line) => !line.includes("node:") && !line.includes(__filename)).join("\n"));
  process.exit(1);
});

/** @param {string} line @returns {unknown[]} */
function argumentsOf(line) {
  const [first, second, , ...rows] = line.trim().split(" ");
  if (name === "canMouseWin") return [rows, Number(first), Number(second)];
  if (name === "canIWin") return [Number(first), Number(second)];
  return [rows.map((row) => [...row].map(Number))];
}

Object.assign(globalThis, { require, module: {}, exports: {} });
runInThisContext(readFileSync(filename, "utf8"), { filename });
/** @type {((...puzzle: unknown[]) => unknown) | false} */
const solution = runInThisContext(`typeof ${name} === "function" && ${name}`);
process.stdout.write(`\n${marker}ready\n`);
createInterface({ input: process.stdin }).on("line", (line) => {
  process.stdout.write(`\n${marker}${solution ? Boolean(solution(...argumentsOf(line))) : "signature"}\n`);
});
