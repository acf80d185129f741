/** The watching thread's entry. */
import { parentPort, workerData } from 'node:worker_threads';
import { thisMachine } from '../system/machine.ts';
import { RHYTHM } from './backing-scan.ts';
import { FolderEvents } from './folder-events.ts';
import type { FromWatcher, ToWatcher } from './remote.ts';
import { Watcher } from './watcher.ts';

// Electron would check every path for an archive of its own. This thread has loaded all its code by now.
Object.assign(process, { noAsar: true });

const post = (message: FromWatcher): void => parentPort?.postMessage(message);

const watcher = new Watcher({
  machine: thisMachine(),
  known: (workerData as [string, string][]).splice(0),
  report: (report) => post({ report }),
  folderEvents: (listener) => new FolderEvents(listener),
  backingScan: RHYTHM,
});

async function serve(message: ToWatcher): Promise<void> {
  if (message.method === 'scan') await watcher.scan(message.anchors);
  else if (message.method === 'look') await watcher.look(message.files);
  else if (message.method === 'stored') watcher.stored(message.bytes);
  else await watcher.stop();
  if (message.ticket) post({ done: message.ticket });
}

parentPort?.on('message', (message: ToWatcher) => void serve(message));
