import { CalendarOff, NotebookText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MemoryOnDay, NoteSummary } from '../../src-shared/domain/memory.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { Button } from '../controls/Button.tsx';
import { Empty, Loaded } from '../controls/states.tsx';
import { call } from '../engine/call.ts';
import { useAnswer, useLoaded } from '../engine/useAnswer.ts';
import { dayOf, longDay, today } from './days.ts';
import { Instructions } from './Instructions.tsx';
import { DELETED, NoteList } from './NoteList.tsx';
import { showDay, useMemory } from './store.ts';

interface Props {
  readonly project?: Id;
  /** Today's. */
  readonly instructions?: string;
}

export function ProjectNotes({ project, instructions = '' }: Props): ReactNode {
  const day = useMemory((state) => state.day);
  return day ? <OnDay project={project} day={day} /> : <Today project={project} instructions={instructions} />;
}

async function presentAndDeleted(project: Id | undefined): Promise<NoteSummary[]> {
  const [present, deleted] = await Promise.all([call('notes', { project }), call('deletedNotes', { project })]);
  return [...present, ...deleted.map((note) => ({ ...note, kind: DELETED }))];
}

function Today({ project, instructions }: { project?: Id; instructions: string }): ReactNode {
  return (
    <Loaded answer={useLoaded(String(project), () => presentAndDeleted(project))}>
      {(notes) => (
        <NotesAndInstructions notes={notes} instructions={instructions}>
          They appear as soon as you or Claude write one.
        </NotesAndInstructions>
      )}
    </Loaded>
  );
}

function OnDay({ project, day }: { project?: Id; day: string }): ReactNode {
  function page({ notes, instructions, beginsAt, isBeforeWatching }: MemoryOnDay): ReactNode {
    if (beginsAt) return <BeforeHistory first={dayOf(beginsAt)} />;
    return (
      <div className="stack">
        {isBeforeWatching && (
          <p className="muted">Stillkept was not yet watching on this day, so some notes may be missing.</p>
        )}
        <NotesAndInstructions notes={notes} instructions={instructions}>
          Stillkept knows of none at the end of that day.
        </NotesAndInstructions>
      </div>
    );
  }
  return <Loaded answer={useAnswer('memoryOnDay', { project, day })}>{page}</Loaded>;
}

function BeforeHistory({ first }: { first: string }): ReactNode {
  return (
    <Empty Icon={CalendarOff} title="The history does not go back this far">
      <p>It begins on {longDay(first)}.</p>
      {first < today() && <Button onPress={() => showDay(first)}>Go to that day</Button>}
    </Empty>
  );
}

interface ContentProps {
  readonly notes: readonly NoteSummary[];
  readonly instructions: string;
  /** What to say if there are no notes. */
  readonly children: string;
}

function NotesAndInstructions({ notes, instructions, children }: ContentProps): ReactNode {
  return (
    <div className="notes-and-instructions">
      <Instructions text={instructions} />
      {notes.length > 0 ? (
        <NoteList notes={notes} />
      ) : (
        <Empty Icon={NotebookText} title="No notes here">
          <p>{children}</p>
        </Empty>
      )}
    </div>
  );
}
