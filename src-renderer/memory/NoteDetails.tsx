import type { ReactNode } from 'react';
import type { MemoryFile } from '../../src-shared/domain/model.ts';
import { Fold } from '../controls/Fold.tsx';
import { shortPath } from '../paths.ts';

export function NoteDetails({ file }: { file: MemoryFile }): ReactNode {
  return (
    <Fold title="Details">
      <dl className="facts">
        <div>
          <dt>File</dt>
          <dd>
            <bdi>{shortPath(file.path)}</bdi>
          </dd>
        </div>
      </dl>
    </Fold>
  );
}
