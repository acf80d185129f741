// Rewrites a file in place, leaving each version there for a set time, and then reports their hashes.
import { createHash } from 'node:crypto';
import fs from 'node:fs';

const [file, amount, lifeMs] = process.argv.slice(2);
const [, ...body] = fs.readFileSync(file, 'utf8').split('\n');
const pause = new Int32Array(new SharedArrayBuffer(4));
const rewrite = (heading) => {
  const content = [`# ${heading} of writer ${process.pid}`, ...body].join('\n');
  fs.writeFileSync(file, content);
  return content;
};

const written = Array.from({ length: Number(amount) }, (_, i) => {
  const content = rewrite(`Draft ${i}`);
  Atomics.wait(pause, 0, 0, Number(lifeMs));
  return content;
});
// The last draft must be short-lived too.
rewrite('Final text');
const hashes = written.map((content) => createHash('sha256').update(content).digest('hex'));
console.log(JSON.stringify({ event: 'written', hashes }));
