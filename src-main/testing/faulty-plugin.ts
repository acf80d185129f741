/** The plugin's server with a handler that throws on a Write and hangs on an Edit. After a Bash it cannot find its runtime. */
import type { HookHandler } from '../plugin/hook-call.ts';
import { serve } from '../plugin/server.ts';
import { thisMachine } from '../system/machine.ts';

const faulty: HookHandler = ({ tool }) => {
  if (tool === 'Write') throw new Error('A secret line');
  if (tool === 'Bash') process.execPath += '-uninstalled';
  return tool === 'Edit' ? new Promise(() => undefined) : undefined;
};
const sound: HookHandler = () => ({ context: 'Heard.' });

await serve(process.cwd(), { machine: thisMachine(), handlers: [faulty, sound], patienceMs: 100 });
