/** `stillkept mcp`: the plugin's look-up tools, for any client. */
import { isFolder } from '../system/files.ts';
import { resolvePath } from '../system/paths.ts';
import { Refusal } from '../system/refusal.ts';

/** Resolves to the exit status, once the client has closed standard input. */
export async function mcp(given: string | undefined): Promise<number> {
  if (given !== undefined && !isFolder(given)) throw new Refusal(`There is no folder ${given}.`);
  const { serve } = await import('../plugin/server.ts');
  await serve(resolvePath(given ?? (process.env.CLAUDE_PROJECT_DIR || process.cwd())));
  return 0;
}
