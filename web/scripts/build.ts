/** Builds the engine, the JavaScript interface and the page into `dist/`. */

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
/** The engine's deepest recursion needs more than the usual 1 MB. */
const STACK_BYTES = 8 << 20;

const run = (command: string, ...words: string[]): void => void execFileSync(command, words, { stdio: "inherit" });
const read = (command: string, ...words: string[]): string => execFileSync(command, words, { encoding: "utf8" }).trim();

function ensureTarget(): void {
  if (existsSync(read("rustc", "--print", "target-libdir", "--target", TARGET))) return;
  if (spawnSync("rustup", ["target", "add", TARGET], { stdio: "inherit" }).status === 0) return;
  console.error(`Rust has no ${TARGET} target, and rustup could not add it. docs/playground.md has another way.`);
  process.exit(1);
}

ensureTarget();
process.env.RUSTFLAGS = `-Clink-arg=-zstack-size=${STACK_BYTES} -Cstrip=debuginfo`;
// The file is to stay under 2 MB, so all is optimised for size: most of all what is seldom the bottleneck.
const SMALLEST = [
  ...["ponens", "ponens-wasm", "ponens-explain", "ponens-groups", "ponens-model", "ponens-proof", "ponens-sudoku"],
  ...["ponens-learning", "csv", "jiff", "serde_json"],
];
const sizes = [
  '--config=profile.release.opt-level="s"',
  ...SMALLEST.map((name) => `--config=profile.release.package.${name}.opt-level="z"`),
];
run("cargo", "build", "--release", "--locked", "--package", "ponens-wasm", "--target", TARGET, ...sizes);

rmSync("dist", { recursive: true, force: true });
await build({ entryPoints: ["src/ponens.ts"], outdir: "dist", bundle: true, format: "esm", target: "es2022" });
await build({
  entryPoints: ["src/page/index.html", "src/page/style.css", "src/page/main.tsx", "src/page/worker.ts"],
  loader: { ".html": "copy", ".pl": "text" },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
});
run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json");

const { target_directory } = JSON.parse(read("cargo", "metadata", "--no-deps", "--format-version=1"));
const linked = `${target_directory}/${TARGET}/release/ponens_wasm.wasm`;
// These are the passes that help after gzip. In the order of their names, the instances of a generic function lie
// together, and gzip sees what they share.
const PASSES = [
  ...["duplicate-function-elimination", "remove-unused-module-elements", "dae", "vacuum", "remove-unused-brs"],
  ...["remove-unused-names", "merge-blocks", "simplify-locals-nostructure", "vacuum", "code-folding", "memory-packing"],
  ...["reorder-functions-by-name", "reorder-locals", "strip-debug", "strip-producers"],
].map((name) => `--${name}`);
run(process.execPath, "node_modules/binaryen/bin/wasm-opt", linked, ...PASSES, "--output", "dist/ponens.wasm");
console.log(`Built dist/. The engine takes ${gzipSync(readFileSync("dist/ponens.wasm")).length} bytes with gzip.`);
