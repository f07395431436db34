/** Links that carry a program: `#v1=`, then the JSON of `work.ts`, compressed by zlib, in URL-safe Base64. */

import { readWholeWork, type Work } from "./work.js";

const VERSION = 1;
const MAX_BYTES = 1 << 20;

async function transformed(bytes: Uint8Array<ArrayBuffer>, stream: GenericTransformStream): Promise<Uint8Array> {
  const reader = new Blob([bytes]).stream().pipeThrough<Uint8Array>(stream).getReader();
  const result: number[] = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    if (result.length + part.value.length > MAX_BYTES) throw new Error("too long");
    for (const byte of part.value) result.push(byte);
  }
  return Uint8Array.from(result);
}

export async function toFragment({ program, query, board, positions }: Work): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify({ program, query, board, positions }));
  if (json.length > MAX_BYTES) throw new Error("A link can hold at most 1 MB of text.");
  const bytes = await transformed(json, new CompressionStream("deflate"));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#v${VERSION}=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** `undefined` if the fragment is not one of these links. The end of a sentence may have come with it. */
export async function fromFragment(fragment: string): Promise<Work | undefined> {
  const [, version, base64] = /^#v(\d+)=(.*?)[.,;:!?)]{0,3}$/s.exec(fragment) ?? [];
  if (base64 === undefined) return undefined;
  if (Number(version) !== VERSION) throw new Error(`This link has format ${version}, and needs a newer playground.`);
  try {
    const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    const json = new TextDecoder().decode(await transformed(bytes, new DecompressionStream("deflate")));
    const work = readWholeWork(JSON.parse(json));
    if (!work) throw new Error("not a program");
    return work;
  } catch {
    throw new Error("This link is damaged. Perhaps only a part of it was copied.");
  }
}
