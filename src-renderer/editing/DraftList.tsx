import type { ReactNode } from 'react';
import type { MemoryFile } from '../../src-shared/domain/model.ts';
import { Button } from '../controls/Button.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { openNote, selectPlace } from '../memory/store.ts';
import { useEditing } from './store.ts';
import './editing.css';

function open(file: MemoryFile): void {
  selectPlace(file.project?.id ?? 'everywhere');
  openNote(file.id);
}

/** Leads to every draft that waits, even one whose note has been deleted and is in no list. */
export function DraftList(): ReactNode {
  const edited = useEditing(({ draft }) => draft?.file);
  const files = (useAnswer('filesWithDrafts', {}).value ?? []).filter(({ id }) => id !== edited);
  if (files.length === 0) return null;
  return (
    <section className="draft-list" aria-label="Your drafts">
      <p className="label">Your drafts</p>
      {files.map((file) => (
        <Button key={file.id} look="quiet" onPress={() => open(file)}>
          <bdi className="clip">{file.project ? `${file.project.name} · ${file.name}` : file.name}</bdi>
        </Button>
      ))}
    </section>
  );
}
