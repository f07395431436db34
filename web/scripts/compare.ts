/**
 * Times `bench/prolog` and `bench/programs` here and in the package `swipl-wasm`, with its optimiser on.
 * Usage: npm install --no-save swipl-wasm && npx tsx scripts/compare.ts [RUNS]
 */

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Prolog } from "../src/ponens.js";

interface Swipl {
  FS: { writeFile(name: string, text: string): void };
  prolog: { query(goal: string): { once(): unknown } };
}

/** Starts an engine, and gives a function that loads the program, runs it, and returns its output. */
type Starter = (program: string) => Promise<() => string>;

const wasm = await WebAssembly.compile(readFileSync("dist/ponens.wasm"));
const newSwipl: (options: object) => Promise<Swipl> = createRequire(import.meta.url)("swipl-wasm");

const ponens: Starter = async (program) => {
  let output = "";
  const prolog = await Prolog.create(wasm, { onOutput: (text) => (output += text) });
  return () => {
    prolog.consult(program);
    prolog.first("main");
    return output;
  };
};

const swipl: Starter = async (program) => {
  let output = "";
  const engine = await newSwipl({ arguments: ["-q", "-O"], print: (line: string) => (output += `${line}\n`) });
  engine.FS.writeFile("/program.pl", program);
  return () => {
    engine.prolog.query("consult('/program.pl'), main").once();
    return output;
  };
};

async function leastSeconds(start: Starter, path: string): Promise<number> {
  let least = Number.POSITIVE_INFINITY;
  for (let round = 0; round < Number(process.argv[2] ?? 1); round++) {
    const run = await start(readFileSync(`${path}.pl`, "utf8"));
    const started = performance.now();
    if (run() !== readFileSync(`${path}.out`, "utf8")) throw new Error(`wrong output from ${path}.pl`);
    least = Math.min(least, (performance.now() - started) / 1000);
  }
  return least;
}

const ratios: number[] = [];
console.log("| Program | Ponens (s) | × swipl-wasm |\n| --- | --- | --- |");
for (const folder of ["../bench/prolog", "../bench/programs"]) {
  for (const name of readdirSync(folder).flatMap((file) => /^(.*)\.out$/.exec(file)?.[1] ?? [])) {
    const ours = await leastSeconds(ponens, `${folder}/${name}`);
    const ratio = (await leastSeconds(swipl, `${folder}/${name}`)) / ours;
    ratios.push(ratio);
    console.log(`| ${name} | ${ours.toFixed(2)} | ${ratio.toFixed(1)} |`);
  }
}
const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
console.log(`| geometric mean | | ${mean.toFixed(1)} |`);
