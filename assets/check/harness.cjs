// Runs solution.js on the puzzles that come on standard input. src/check/language.rs has the protocol.

const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { createInterface } = require("node:readline");
const { runInThisContext } = require("node:vm");

const [name, marker] = process.argv.slice(2);
const filename = join(__dirname, "solution.js");

process.on("uncaughtException", (error) => {
  const lines = String(error?.stack ?? error).split("\n");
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
/** @type {(...puzzle: unknown[]) => unknown} */
const solution = runInThisContext(name);
process.stdout.write(`\n${marker}ready\n`);
createInterface({ input: process.stdin }).on("line", (line) => {
  process.stdout.write(`\n${marker}${Boolean(solution(...argumentsOf(line)))}\n`);
});
