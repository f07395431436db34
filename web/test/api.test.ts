import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Prolog } from "../dist/ponens.js";
import { fromFragment, toFragment } from "../src/page/link.js";

const wasm = await WebAssembly.compile(readFileSync("dist/ponens.wasm"));
const read = (path) => readFileSync(path, "utf8");

test("the engine is under 2 MB compressed", () => {
  assert.ok(gzipSync(readFileSync("dist/ponens.wasm")).length < 2_000_000);
});

test("values go in as data, and come back", async () => {
  const prolog = await Prolog.create(wasm);
  const term = { functor: "f", args: ["a'), halt, ('", -7, 2.5, 2n ** 70n, -Infinity, { string: "é😀" }, [[]]] };
  assert.deepEqual(prolog.first("Out = In", { In: term }).bindings, { Out: term });
  assert.deepEqual(prolog.first("X is 1 rdiv 3, float(F)", { F: { float: 2 } }).bindings, { X: { number: "1r3" } });
  assert.equal(prolog.first("numlist(1, 100000, L), foldl([_, T, s(T)]>>true, L, z, S)").bindings.S.functor, "s");
  for (const X of [null, undefined, [undefined]]) {
    assert.throws(() => prolog.first("X = 1", { X }), { kind: "usage", message: "null is not a term" });
  }
  assert.equal(prolog.first("float(X), Y = X", { X: 2 ** 60 }).bindings.Y, 2 ** 60);
  assert.ok(prolog.first("current_output(S)").bindings.S.opaque);
});

test("dicts go in as objects or pairs, and come back as pairs", async () => {
  const prolog = await Prolog.create(wasm);
  const In = { dict: { name: "ada", born: 2n ** 70n } };
  assert.deepEqual(prolog.first("put_dict(1, In, [], Out), is_dict(Out, t)", { In }).bindings.Out, {
    tag: "t",
    dict: [
      [1, []],
      ["born", 2n ** 70n],
      ["name", "ada"],
    ],
  });
  assert.equal(prolog.first("N = In.k", { In: { tag: "t", dict: [["k", 2]] } }).bindings.N, 2);
  assert.throws(() => prolog.first("true", { In: { dict: [[1.5, 2]] } }), /cannot be a key/);
});

test("concurrent goals run one after the other, and engines work", async () => {
  const prolog = await Prolog.create(wasm);
  assert.deepEqual(prolog.first("concurrent_maplist(succ, [1, 2], L)").bindings.L, [2, 3]);
  assert.equal(prolog.first("engine_create(A, A = 1, _E), with_mutex(m, engine_next(_E, X))").bindings.X, 1);
  assert.throws(() => prolog.first("thread_create(true, _)"), /no threads/);
});

test("answers come one by one, with their constraints", async () => {
  const prolog = await Prolog.create(wasm, { timeLimit: Infinity, memoryLimit: Infinity });
  prolog.consult(":- use_module(library(clpfd)).");
  const answers = prolog.query("between(1, inf, N), X #> N");
  assert.equal(answers.next().value.text, "N = 1,\nX in 2..sup");
  assert.equal(answers.next().value.constraints[0].functor, "in");
  prolog.first("true");
  assert.throws(() => answers.next(), { kind: "usage" });
});

test("errors say their kind, and leave the machine usable", async () => {
  const onOutput = () => prolog.first("true");
  const prolog = await Prolog.create(wasm, { timeLimit: 0.5, memoryLimit: 4 << 20, onOutput });
  assert.throws(
    () => prolog.consult("grow(L) :- grow([x|L]).\nb(1 2)."),
    ({ diagnostics: [{ isError, line, column }] }) => isError && line === 2 && column === 5,
  );
  assert.throws(() => prolog.first("throw(up)"), { kind: "exception", ball: "up" });
  assert.throws(() => prolog.first("sleep(99)"), { kind: "time" });
  assert.throws(() => prolog.first("grow([])"), { kind: "memory" });
  assert.throws(() => prolog.first("halt"), { kind: "halted" });
  assert.throws(() => prolog.first("open(f, write, _)"), /no access to files/);
  assert.throws(() => prolog.first("write(x)"), /callback/);
  assert.equal(prolog.first("X = 1").text, "X = 1");
});

/** These need the operating system in ways that no error shows: whole files of cases, and single cases. */
const FILES_FOR_THE_COMMAND = ["manual_builtins", "processes", "threads"];
const CASES_FOR_THE_COMMAND = ["autoload_of_a_missing_file", "flags_of_the_platform", "listing"];

const needsTheCommand = (line) =>
  line.includes("permission_error(access,operating_system") ||
  line.includes("existence_error(feature,") ||
  CASES_FOR_THE_COMMAND.includes(line.split(":")[0]);

test("the Prolog cases give the same answers as on the command line", async (context) => {
  for (const name of readdirSync("../tests/cases").flatMap((file) => /^(.*)\.out$/.exec(file)?.[1] ?? [])) {
    const program = read(`../tests/cases/${name}.pl`);
    const skip = (/^:- consult\(/m.test(program) || FILES_FOR_THE_COMMAND.includes(name)) && "it needs the system";
    await context.test(name, { skip }, async () => {
      let output = "";
      const prolog = await Prolog.create(wasm, { onOutput: (text, to) => (output += to === "output" ? text : "") });
      prolog.consult(read("../tests/driver.pl"), "driver");
      prolog.consult(program, name);
      prolog.first("main");
      const expected = read(`../tests/cases/${name}.out`).split("\n");
      assert.deepEqual(
        output.split("\n").map((line, index) => (needsTheCommand(line) ? expected[index] : line)),
        expected,
      );
    });
  }
});

test("the examples in the manual run", async () => {
  const examples = [...read("../docs/playground.md").matchAll(/```js\n(.*?)```/gs)];
  assert.ok(examples.length > 0);
  for (const [, code] of examples) {
    const local = code.replace('"./dist/ponens.js"', JSON.stringify(new URL("../dist/ponens.js", import.meta.url)));
    await import(`data:text/javascript,${encodeURIComponent(local)}`);
  }
});

test("links of every version open, and damaged ones say so", async () => {
  const shared = { program: "likes('Zoë', \"<b>\").\n", query: "likes(X, Y)", board: "cube", positions: {} };
  assert.deepEqual(await fromFragment(read("../tests/saved/link-1.txt").trim()), shared);
  const fragment = await toFragment(shared);
  assert.deepEqual(await fromFragment(fragment), shared);
  assert.deepEqual(await fromFragment(`${fragment}).`), shared);
  await assert.rejects(fromFragment(fragment.slice(0, -9)), /damaged/);
  await assert.rejects(fromFragment("#v99=x"), /newer/);
  await assert.rejects(toFragment({ program: "x".repeat(2 ** 20), query: "" }), /1 MB/);
});
