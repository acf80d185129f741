import { create } from 'zustand';
import type { Finding } from '../../src-shared/api/doctor.ts';
import { showView } from '../shell/navigation.ts';
import { keyOf } from './FindingList.tsx';

/** The chosen group, and its place in the list for when it is mended. */
export const useDoctor = create(() => ({ key: '', place: 0 }));

export function showFinding(finding: Finding): void {
  useDoctor.setState({ key: keyOf(finding), place: 0 });
  showView('doctor');
}
