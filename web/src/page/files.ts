/** Text from and to the user's files. */

import { withPlainBreaks } from "./work.js";

const MAX_BYTES = 1 << 20;

/** It is UTF-8, or UTF-16 with a byte order mark. */
export function readFile(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_BYTES) throw new Error(`${file.name} has over 1 MB, which is the most that can be opened.`);
    const reader = new FileReader();
    reader.onload = () => resolve(withPlainBreaks(String(reader.result)));
    reader.onerror = () => reject(new Error(`${file.name} could not be read: ${reader.error?.message}`));
    reader.readAsText(file);
  });
}

export function saveFile(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}
