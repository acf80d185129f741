// The least that any watcher costs: fs.watch on each listed folder, and nothing done with an event.
import fs from 'node:fs';

for (const folder of JSON.parse(fs.readFileSync(process.argv[2], 'utf8'))) fs.watch(folder, () => undefined);
console.log(JSON.stringify({ event: 'ready' }));
