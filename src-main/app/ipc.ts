import { ipcMain } from 'electron';
import { checkedInput } from '../../src-shared/api/method.ts';
import { appMethods, methods, smallWindowMethods } from '../../src-shared/api/methods.ts';
import type { AppMethodName, Handlers, Reply } from '../../src-shared/api/methods.ts';
import { messageOf } from '../../src-shared/wording/phrases.ts';
import type { EngineHost } from '../engine/index.ts';
import { CHANNEL } from './channel.ts';
import type { SmallWindow } from './small-window.ts';
import type { MainWindow } from './window.ts';

function isIn<Table extends object>(table: Table, name: unknown): name is keyof Table {
  return typeof name === 'string' && Object.hasOwn(table, name);
}

export function serveWindows(
  window: MainWindow,
  smallWindow: SmallWindow,
  host: EngineHost,
  handlers: Handlers<AppMethodName>,
): void {
  ipcMain.handle(CHANNEL, async (event, name: unknown, input: unknown): Promise<Reply> => {
    const mayAsk =
      window.owns(event.senderFrame) || (smallWindow.owns(event.senderFrame) && isIn(smallWindowMethods, name));
    if (!mayAsk) return { error: 'Only Stillkept’s own window may ask this.' };
    if (!isIn(methods, name) || methods[name].mainOnly) return { error: 'Stillkept has no such method.' };
    if (!isIn(appMethods, name)) return host.send(name, input);
    try {
      return { value: await handlers[name](checkedInput(name, appMethods[name].input, input) as never) };
    } catch (error) {
      return { error: messageOf(error) };
    }
  });
}
