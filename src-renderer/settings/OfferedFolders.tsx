import type { ReactNode } from 'react';
import type { OfferedFolder } from '../../src-shared/domain/settings.ts';
import { Button } from '../controls/Button.tsx';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { attempt, showToast } from '../repair/toast.ts';

async function watch({ id, shortPath }: OfferedFolder): Promise<void> {
  await call('addOffered', { id }).finally(askAgain);
  showToast({ title: `Watching ${shortPath}`, notes: ['You can remove it in Settings, under Advanced.'] });
}

/** Draws nothing, not even its heading, when there is no folder to offer. */
export function OfferedFolders({ heading }: { heading?: ReactNode }): ReactNode {
  const offered = useAnswer('offeredFolders', {}).value;
  if (!offered?.length) return null;
  return (
    <section className="offered-folders" aria-label="Other Claude Code folders">
      {heading}
      <ul className="cards">
        {offered.map((folder) => (
          <li key={folder.id}>
            <div>
              Claude Code folder<span className="muted"> · not watched</span>
              <p className="clip muted" title={folder.shortPath}>
                <code>{folder.shortPath}</code>
              </p>
            </div>
            <Button aria-label={`Watch ${folder.shortPath}`} onPress={() => attempt(() => watch(folder))}>
              Watch
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
