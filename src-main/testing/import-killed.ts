/** A process that imports a folder with a commit at every pause, and kills itself just before its nth commit. */
import { DatabaseSync } from 'node:sqlite';
import { Engine } from '../engine/engine.ts';
import { Importer } from '../engine/import/importer.ts';
import { openForeign } from '../engine/import/sources/open.ts';
import { thisMachine } from '../system/machine.ts';

const [folder = '', from = '', to = '', n = ''] = process.argv.slice(2);
const machine = thisMachine();
const engine = new Engine(machine);
const histories = await openForeign(folder, { machine });

let clock = 0;
performance.now = () => (clock += 1000);

let commitsLeft = Number(n);
const exec = Reflect.get(DatabaseSync.prototype, 'exec');
DatabaseSync.prototype.exec = function (sql) {
  if (sql === 'COMMIT' && --commitsLeft === 0) process.kill(process.pid, 'SIGKILL');
  exec.call(this, sql);
};

await new Importer(engine, { watching: false }).take(histories, [{ from, to }]);
for (const history of histories) history.close();
engine.history.close();
