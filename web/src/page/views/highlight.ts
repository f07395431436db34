/** Prolog's tokens, for colouring. */

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

/** The first that matches is taken. */
const TOKENS: [RegExp, string | null][] = [
  [/^%.*/, "comment"],
  [/^0'(\\x?[\da-fA-F]+\\|\\.|''|.)/u, "number"],
  [/^(0[xob][\da-fA-F]+|\d[\d_]*(\.\d+)?([eE][+-]?\d+)?)/, "number"],
  [/^(['"`])(\\.|(?!\1).)*\1?/, "string"],
  [/^[\p{Lu}_][\p{L}\p{N}_]*/u, "variableName"],
  [/^(:-|\?-|-->|=>|\*?->|\\\+)(?![-+*/\\^<>=~:.?@#&$])|^[!;]/, "keyword"],
  [/^[-+*/\\^<>=~:.?@#&$]+/, null],
];
const NAME = /^\p{L}[\p{L}\p{N}_]*/u;

function token(stream: StringStream, state: { isInComment: boolean }): string | null {
  if (state.isInComment || stream.match("/*")) {
    state.isInComment = !stream.match(/^.*?\*\//);
    if (state.isInComment) stream.skipToEnd();
    return "comment";
  }
  const startsLine = stream.sol();
  const found = TOKENS.find(([pattern]) => stream.match(pattern));
  if (found) return found[1];
  if (stream.match(NAME)) return startsLine ? "heading" : null;
  stream.next();
  return null;
}

export const prologHighlighting: Extension = [
  StreamLanguage.define({
    name: "prolog",
    startState: () => ({ isInComment: false }),
    token,
    languageData: { commentTokens: { line: "%" } },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
      { tag: tags.number, color: "var(--warm)" },
      { tag: tags.string, color: "var(--good)" },
      { tag: tags.variableName, color: "var(--accent)" },
      { tag: tags.keyword, color: "var(--bad)" },
      { tag: tags.heading, fontWeight: "bold" },
    ]),
  ),
];
