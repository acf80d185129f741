import { fenceMarkerOf } from './blocks.ts';
import type { Block } from './blocks.ts';

/** The line that an open fence lacks, without which it swallows whatever is written next. None for any other block. */
export function closingLineOf(lines: readonly string[], block: Block): string[] {
  if (block.kind !== 'fence' || !block.isOpen) return [];
  const opening = lines[block.start] ?? '';
  const marker = fenceMarkerOf(opening);
  const indentation = opening.slice(0, opening.indexOf(marker)).replace(/\S/g, ' ');
  return [indentation + marker];
}
