/** The steps of setting this computer up from a backup: choose it, look at it, import it, then write. */
import { create } from 'zustand';
import type { Imported, ImportPreview, ProjectMatch } from '../../src-shared/domain/backup.ts';
import { messageOf } from '../../src-shared/wording/phrases.ts';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { attempt, showToast } from '../repair/toast.ts';
import { importedTitle } from './words.ts';

export type Step =
  | { readonly name: 'reading'; readonly folder: string }
  | { readonly name: 'refused'; readonly cause: string }
  | { readonly name: 'found'; readonly folder: string; readonly found: ImportPreview }
  | { readonly name: 'importing' }
  /** Without `imported`, it goes on from an earlier import: for these projects, or for everything. */
  | { readonly name: 'set-up'; readonly imported?: Imported; readonly projects?: readonly string[] };

export const useMoving = create<{ readonly step: Step | null }>(() => ({ step: null }));

export function closeMoving(): void {
  useMoving.setState({ step: null });
}

export function showSetUp(projects?: readonly string[]): void {
  useMoving.setState({ step: { name: 'set-up', projects } });
}

export function chooseBackup(): void {
  attempt(async () => {
    const folder = await call('chooseBackup', {});
    if (folder === null) return;
    await wait({ name: 'reading', folder }, async () => {
      const found = await call('previewChosenBackup', {});
      return { name: 'found', folder, found };
    });
  });
}

export function importBackup(computer: string | undefined, goal: 'set-up' | 'history'): void {
  void wait({ name: 'importing' }, async () => {
    const imported = await call('importChosenBackup', { computer }).finally(askAgain);
    if (goal === 'set-up') return { name: 'set-up', imported };
    showToast({ title: importedTitle(imported), notes: ['No memory file was changed.'] });
    return null;
  });
}

/** Shows `meanwhile`, and then the step that the work ends in, unless the user has left. */
async function wait(meanwhile: Step, work: () => Promise<Step | null>): Promise<void> {
  useMoving.setState({ step: meanwhile });
  const step = await work().catch((error: unknown): Step => ({ name: 'refused', cause: messageOf(error) }));
  if (useMoving.getState().step === meanwhile) useMoving.setState({ step });
}

/** The projects that waited and are here now. */
export function useArrived(): readonly ProjectMatch[] {
  const move = useAnswer('move', {}).value;
  return move?.projects.filter(({ key }) => move.arrived.includes(key)) ?? [];
}

export function useArrivedCount(): number {
  return useArrived().length;
}
