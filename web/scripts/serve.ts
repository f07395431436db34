/** Serves `dist/` to this computer alone, on the port `PORT` or the first free one from 8000. */

import { context } from "esbuild";

const server = await context({});
const wanted = process.env.PORT ? { port: Number(process.env.PORT) } : {};
const { port } = await server.serve({ servedir: "dist", host: "127.0.0.1", ...wanted });
console.log(`The playground is at http://127.0.0.1:${port}/`);
