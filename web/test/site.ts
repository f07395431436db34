/** Serves the built page, and names what the tests of both browsers share. */

import { execSync } from "node:child_process";
import { after } from "node:test";
import { context } from "esbuild";

const server = await context({});
after(() => server.dispose());

export const origin = `http://127.0.0.1:${(await server.serve({ servedir: "dist", host: "127.0.0.1", port: 0 })).port}/`;

export const onPath = (command) => execSync(`command -v ${command}`, { encoding: "utf8" }).trim();

export const FAMILY = `parent(tom,ann). parent(tom,bob). parent(tom,cat). parent(bob,dan). parent(dan,eli).
anc(X,Y) :- parent(X,Y).
anc(X,Y) :- parent(X,Z), anc(Z,Y).`;

export const EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
