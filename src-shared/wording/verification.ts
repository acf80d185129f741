import type { Verification } from '../api/views.ts';
import { formatNumber } from './locale.ts';
import { count } from './phrases.ts';

export function verificationSummary({ ok, checked, damaged, databaseSound }: Verification): string {
  if (ok) return `${count(checked, 'version was', 'versions were')} checked, and all is intact.`;
  if (!databaseSound) return 'The history is damaged. It is set aside, and what can be read of it is salvaged.';
  return `${count(damaged.length, 'version is', 'versions are')} damaged, of ${formatNumber(checked)}, and cannot be restored. The rest are intact.`;
}
