import type { Incident } from '../../src-shared/domain/model.ts';

/** Red is kept for text that is lost right now. */
export function toneOf({ state, level, files }: Incident): 'loss' | 'caution' | 'muted' {
  if (state !== 'open' || level === 'notice') return 'muted';
  return files.length > 0 ? 'loss' : 'caution';
}
