/** The least that a reader of transcripts must do: read every byte below a folder, looking for one fixed string. */
import fs from 'node:fs';
import path from 'node:path';

const [folder, needle] = process.argv.slice(2);
const buffer = Buffer.allocUnsafe(2 ** 20);
let found = 0;
for (const name of fs.readdirSync(folder, { recursive: true })) {
  if (!name.endsWith('.jsonl')) continue;
  const fd = fs.openSync(path.join(folder, name), 'r');
  for (let size = fs.readSync(fd, buffer); size > 0; size = fs.readSync(fd, buffer)) {
    const bytes = buffer.subarray(0, size);
    for (let at = bytes.indexOf(needle); at >= 0; at = bytes.indexOf(needle, at + 1)) found++;
  }
  fs.closeSync(fd);
}
console.log(JSON.stringify({ event: 'read', found }));
