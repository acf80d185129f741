/** The repairs that need to know only the file that a finding is about. */
export const FIX_LABELS = {
  shrink: 'Move older entries',
  'bring-back': 'Bring back from history',
  'drop-links': 'Remove from the list',
  'list-note': 'Add to the list',
  'list-notes': 'Add all unlisted notes',
  'utf-8': 'Save as UTF-8',
  'remove-secrets': 'Replace with a placeholder',
  'import-agents': 'Import it from CLAUDE.md',
  'merge-copy': 'Add its lines to the original',
} as const;
export type Fix = keyof typeof FIX_LABELS;
export const FIXES = Object.keys(FIX_LABELS) as Fix[];
