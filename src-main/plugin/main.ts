/** The entry of the plugin's server, which Claude Code starts once for each session. */
import { thisMachine } from '../system/machine.ts';
import { resolvePath } from '../system/paths.ts';
import { hookHandlers } from './hook-handlers.ts';
import { serve } from './server.ts';

const machine = thisMachine();
const project = machine.env.CLAUDE_PROJECT_DIR ? resolvePath(machine.env.CLAUDE_PROJECT_DIR) : null;
await serve(project ?? resolvePath(process.cwd()), { machine, handlers: hookHandlers({ machine, project }) });
process.exit();
