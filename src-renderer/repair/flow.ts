/** Every repair goes this way: preview, ask if the engine says so, apply, offer Undo. */
import { create } from 'zustand';
import type { Repair } from '../../src-shared/api/repair.ts';
import type { Preview } from '../../src-shared/api/views.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import type { IncidentAction } from '../../src-shared/wording/incidents.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { shortPath } from '../paths.ts';
import { attempt, showToast, useToast, type Toast } from './toast.ts';

interface RepairOptions {
  /** Says what the repair is. One that needs explaining is always previewed. */
  readonly explanation?: string;
  /** The user has asked to see the result first. */
  readonly isPreviewed?: boolean;
  readonly onDone?: () => void;
  readonly onUndone?: () => void;
}

export interface Proposal extends RepairOptions {
  /** The words on the button that began it. */
  readonly label: string;
  readonly repair: Repair;
  readonly preview: Preview;
}

interface RepairState {
  readonly busy: boolean;
  /** What waits for the user's yes. */
  readonly proposal: Proposal | null;
}

export const useRepair = create<RepairState>(() => ({ busy: false, proposal: null }));

/** The last repair that wrote something, and the toast that offers its Undo. */
let latest: { readonly repair: string; readonly toast: Toast; readonly onUndone?: () => void } | undefined;

export function takeAction(action: IncidentAction): void {
  if (action.type === 'repair') startRepair(action.repair, action.label);
  else attempt(() => call('openDesktop', {}));
}

export function startRepair(repair: Repair, label: string, options: RepairOptions = {}): void {
  oneAtATime(async () => {
    const preview = await call('preview', { repair });
    const proposal = { ...options, label, repair, preview };
    const isShownFirst = preview.askFirst || options.isPreviewed || options.explanation !== undefined;
    if (preview.files.length > 0 && isShownFirst) useRepair.setState({ proposal });
    else await apply(proposal);
  });
}

export function accept(proposal: Proposal): void {
  oneAtATime(() => apply(proposal).finally(closeProposal));
}

export function closeProposal(): void {
  useRepair.setState({ proposal: null });
}

export function undo(operation: Id): void {
  oneAtATime(async () => {
    const { notes } = await call('undo', { operation });
    if (latest?.toast.operation === operation) latest.onUndone?.();
    showToast({ title: 'Undone', notes });
  });
}

async function apply({ repair, preview, onDone, onUndone }: Proposal): Promise<void> {
  // Enter pressed twice must not put "Nothing needed changing" in the place of Undo.
  const isRepeat = latest?.toast === useToast.getState().toast && latest.repair === JSON.stringify(repair);
  if (isRepeat && preview.files.length === 0) return;
  const { operation, paths, notes } = await call('repair', { repair, token: preview.token });
  onDone?.();
  if (operation === null) return showToast({ title: 'Nothing needed changing', notes });
  const only = paths.length === 1 ? preview.files.find(({ path }) => path === paths[0]) : undefined;
  const link = only?.realPath ? [`Through a link, the file that was written is ${shortPath(only.realPath)}`] : [];
  const title = repair.kind === 'undo' ? 'Undone' : `Updated ${only?.name ?? count(paths.length, 'file')}`;
  const toast = { title, notes: [...notes, ...link], operation };
  latest = { repair: JSON.stringify(repair), toast, onUndone };
  showToast(toast);
}

/** A second press must not write twice. */
function oneAtATime(work: () => Promise<void>): void {
  if (useRepair.getState().busy) return;
  useRepair.setState({ busy: true });
  attempt(() =>
    work().finally(() => {
      useRepair.setState({ busy: false });
      askAgain();
    }),
  );
}
