import { shell } from 'electron';

/** Any link of this scheme starts the Claude desktop app, wherever it is installed. */
const DESKTOP_LINK = 'claude://claude.ai/new';

export async function openDesktop(): Promise<void> {
  try {
    await shell.openExternal(DESKTOP_LINK);
  } catch (cause) {
    throw new Error('This computer does not open Claude links. Start Claude from your list of apps.', { cause });
  }
}
