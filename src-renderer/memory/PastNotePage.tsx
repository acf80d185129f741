import { CalendarOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PastNote } from '../../src-shared/domain/memory.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { Button } from '../controls/Button.tsx';
import { Empty, Loaded } from '../controls/states.tsx';
import { dayAndTime } from '../dates.ts';
import { RebuiltNote } from '../detail/RebuiltNote.tsx';
import { RedactedNote } from '../detail/RedactedNote.tsx';
import { RestoreButton } from '../detail/RestoreButton.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { showTimeline } from '../timeline/store.ts';
import { NoteDetails } from './NoteDetails.tsx';
import { BackButton, Body, LinkedFrom } from './NotePage.tsx';
import { openTodaysNote } from './store.ts';

interface Props {
  readonly file: Id;
  /** Without one, the last text of a deleted note. */
  readonly day?: string;
  readonly back: string;
}

export function PastNotePage({ file, day, back }: Props): ReactNode {
  return (
    <article className="detail note">
      <BackButton to={back} />
      <Loaded answer={useAnswer('pastNote', { file, day })}>
        {(note) =>
          note ? <Content note={note} /> : <Empty Icon={CalendarOff} title="This note was not there on that day" />
        }
      </Loaded>
    </article>
  );
}

function fateOf({ deletedAt, hasChanged }: PastNote['past']): string {
  if (deletedAt) return `Deleted: ${dayAndTime(deletedAt)}.`;
  return hasChanged ? 'It has changed since.' : 'It is the same today.';
}

function Content({ note }: { note: PastNote }): ReactNode {
  const { file, past, title, description } = note;
  const shown = useAnswer('text', { version: past.version }).value;
  return (
    <>
      <header>
        <p className="eyebrow">
          {past.isRebuilt && <span className="tag">Rebuilt</span>}
          {note.kind} · {dayAndTime(note.at)}
        </p>
        <h2>
          <bdi>{title}</bdi>
        </h2>
        {description && (
          <p className="muted" dir="auto">
            {description}
          </p>
        )}
        <p>{fateOf(past)}</p>
        {shown && <RebuiltNote version={shown.version} />}
        {shown && <RedactedNote version={shown.version} />}
      </header>
      <div className="actions">
        {shown && <RestoreButton {...shown} />}
        {!past.deletedAt && <Button onPress={() => openTodaysNote(file.id)}>See it today</Button>}
        <Button onPress={() => showTimeline({ file: file.id }, past.version)}>History</Button>
      </div>
      <Body note={note} />
      <LinkedFrom note={note} />
      <NoteDetails file={file} />
    </>
  );
}
