import { app, dialog } from 'electron';
import type { Caller, EngineMethodName } from '../../src-shared/api/methods.ts';
import type { Repair } from '../../src-shared/api/repair.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { pauseEnd } from '../../src-shared/domain/pause.ts';
import { count, messageOf } from '../../src-shared/wording/phrases.ts';
import { showIncident } from './command.ts';
import type { Button, Command } from './command.ts';
import type { Notifications } from './notifications.ts';
import { openDesktop } from './open-desktop.ts';
import type { MainWindow } from './window.ts';

/** After this the offer leaves the tray's menu. The window can undo for as long as it is safe. */
const UNDO_OFFER_MS = 10 * 60_000;

interface Parts {
  readonly call: Caller<EngineMethodName>;
  readonly window: MainWindow;
  readonly notifications: Notifications;
  readonly onUndoOffer: () => void;
}

/** A note may quote memory text, so it never goes into a notification, which can show on a lock screen. */
async function showNotes(message: string, notes: readonly string[]): Promise<void> {
  if (notes.length > 0) await dialog.showMessageBox({ type: 'info', message, detail: notes.join('\n\n') });
}

/** Carries out what is chosen in the tray or on a notification. */
export class Commands {
  undoOffer: Button | null = null;
  readonly #parts: Parts;
  #offerExpiry: NodeJS.Timeout | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  run(command: Command): void {
    // A dialog, since notifications may be switched off and a failed repair must not pass for a done one.
    this.#carryOut(command).catch((error: unknown) =>
      dialog.showMessageBox({ type: 'error', message: 'Stillkept could not do that', detail: messageOf(error) }),
    );
  }

  async #carryOut(command: Command): Promise<void> {
    switch (command.type) {
      case 'show':
        return this.#parts.window.show(command.to);
      case 'repair':
        return this.#repair(command.incident, command.repair);
      case 'undo':
        return this.#undo(command.operation);
      case 'open-desktop':
        return openDesktop();
      case 'pause': {
        const pausedUntil = command.span && pauseEnd(command.span, Date.now());
        await this.#parts.call('changeSettings', { change: { pausedUntil } });
        return;
      }
      case 'quit':
        return app.quit();
    }
  }

  async #repair(incident: Id, repair: Repair): Promise<void> {
    const { call, window, notifications } = this.#parts;
    const { askFirst, token, files } = await call('preview', { repair });
    if (askFirst) return window.show({ view: 'alerts', incident, repair: true });

    const { operation, notes } = await call('repair', { repair, token });
    if (operation === null) return window.show({ view: 'alerts', incident });

    const subject = files.length === 1 && files[0] ? files[0].name : count(files.length, 'file');
    const undo: Command = { type: 'undo', operation };
    this.#offerUndo({ label: `Undo the repair of ${subject}`, command: undo });
    notifications.confirm({
      title: `Repaired ${subject}`,
      body: 'You can undo this from Stillkept’s menu.',
      onClick: showIncident(incident),
      button: { label: 'Undo', command: undo },
    });
    await showNotes(`Repaired ${subject}`, notes);
  }

  async #undo(operation: Id): Promise<void> {
    const { call, notifications } = this.#parts;
    this.#offerUndo(null);
    const { paths, notes } = await call('undo', { operation });
    notifications.confirm({
      title: 'The repair was undone',
      body: `Its changes to ${count(paths.length, 'file')} were taken back.`,
      onClick: { type: 'show', to: { view: 'timeline' } },
      button: null,
    });
    await showNotes('The repair was undone', notes);
  }

  #offerUndo(offer: Button | null): void {
    clearTimeout(this.#offerExpiry);
    if (offer) this.#offerExpiry = setTimeout(() => this.#offerUndo(null), UNDO_OFFER_MS);
    this.undoOffer = offer;
    this.#parts.onUndoOffer();
  }
}
