/** Where a folder that another computer's text names lies here. */
import { Spelling } from '../../claude/moving/spelling.ts';
import { chosenMatches, importedComputers } from '../../history/imported-computers.ts';
import type { RepairContext } from '../context.ts';

/** By the deepest match that covers it, else by the home folder. Any other folder stays as it is spelt. */
export function folderHere({ history, machine }: RepairContext, computer: string, folder: string): string {
  const imported = importedComputers(history.memos).find((each) => each.computer.id === computer);
  if (!imported) return folder;
  const old = new Spelling(imported.places.platform);
  if (old.flawOf(folder)) return folder;
  const home = { from: imported.places.home, to: machine.home };
  const [nearest] = [...imported.projects, ...chosenMatches(history.memos), home]
    .flatMap(({ from, to }) => {
      const names = old.isProper(from) ? old.below(from, folder) : null;
      return to && names ? { to, names } : [];
    })
    .toSorted((a, b) => a.names.length - b.names.length);
  return (nearest && new Spelling(machine.platform).join(nearest.to, nearest.names)) ?? folder;
}
