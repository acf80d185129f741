import { ChevronLeft } from 'lucide-react';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { Link } from 'react-aria-components';
import type { Note, ProjectFolders } from '../../src-shared/domain/memory.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { formatOf } from '../../src-shared/domain/stores.ts';
import { Button } from '../controls/Button.tsx';
import { Loaded } from '../controls/states.tsx';
import { dayAndTime } from '../dates.ts';
import { EditButton, Editable } from '../editing/Editable.tsx';
import { RenameAndDelete } from '../editing/RenameAndDelete.tsx';
import { useEditing } from '../editing/store.ts';
import { call } from '../engine/call.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { attempt } from '../repair/toast.ts';
import { showTimeline } from '../timeline/store.ts';
import { NoteDetails } from './NoteDetails.tsx';
import { CutLine, Room } from './Room.tsx';
import { Share } from './Share.tsx';
import { ShareSkill, SkillFiles, TaskSkillOffer } from './SkillParts.tsx';
import { openNote } from './store.ts';
import { WhoWrote } from './WhoWrote.tsx';

// The Markdown parser is large, and the window's first paint does not need it.
const Markdown = lazy(async () => ({ default: (await import('./Markdown.tsx')).Markdown }));

interface Props {
  readonly file: Id;
  readonly from: ProjectFolders | undefined;
  readonly back: string;
}

export function NotePage({ file, from, back }: Props): ReactNode {
  return (
    <article className="detail note">
      <BackButton to={back} />
      <Loaded answer={useAnswer('note', { file })}>{(note) => <NoteContent note={note} from={from} />}</Loaded>
    </article>
  );
}

function NoteContent({ note, from }: { note: Note } & Pick<Props, 'from'>): ReactNode {
  // Lines are ticked by their place, so the text that they are ticked in must hold still.
  const [sharing, setSharing] = useState<Note | null>(null);
  const [showsAuthors, setShowsAuthors] = useState(false);
  const { file, type, description, body, at, skill } = note;
  const isEditing = useEditing(({ draft }) => draft?.file === file.id);
  const isPresent = file.sha256 !== null;
  const canShare = skill ? isPresent || skill.isOfTask : body.trim() !== '' && formatOf(file) === 'markdown';
  return (
    <>
      <header>
        <p className="eyebrow">
          {type && <span className="tag clip">{type}</span>}
          {note.kind} · {dayAndTime(at)}
        </p>
        <h2>
          <bdi>{note.title}</bdi>
        </h2>
        {description && (
          <p className="muted" dir="auto">
            {description}
          </p>
        )}
        {note.cut && !isEditing && <Room cut={note.cut} />}
      </header>
      {sharing && skill && <ShareSkill skill={skill} file={file.id} onClose={() => setSharing(null)} />}
      {sharing && !skill && <Share note={sharing} usual={from?.folders[0]} onClose={() => setSharing(null)} />}
      {!sharing && (
        <Editable file={file}>
          {skill?.isOfTask && <TaskSkillOffer skill={skill} file={file.id} />}
          <div className="actions">
            <EditButton file={file} />
            {isPresent && (
              <Button onPress={() => setShowsAuthors(!showsAuthors)}>
                {showsAuthors ? 'Hide who wrote it' : 'Who wrote this?'}
              </Button>
            )}
            {canShare && <Button onPress={() => setSharing(note)}>Share with both…</Button>}
            {isPresent && (
              <Button onPress={() => attempt(() => call('openInEditor', { file: file.id }))}>Open in editor</Button>
            )}
            <Button onPress={() => showTimeline({ file: file.id }, file.latest)}>History</Button>
            <RenameAndDelete file={file} />
          </div>
          {skill && <SkillFiles skill={skill} file={file.id} />}
          {showsAuthors && isPresent ? <WhoWrote file={file} /> : <Body note={note} />}
          <LinkedFrom note={note} />
          <NoteDetails file={file} />
        </Editable>
      )}
    </>
  );
}

export function Body({ note }: { note: Note }): ReactNode {
  if (note.file.sha256 === null && !note.body)
    return <p className="muted">This note has been deleted. Its history is kept.</p>;
  if (!note.body.trim()) return <p className="muted">This note has no text.</p>;
  const lines = note.body.split('\n');
  const cutAt = note.loadedBodyLines ?? lines.length;
  return (
    <section className="note-text" aria-label="Text of the note">
      {formatOf(note.file) === 'markdown' ? (
        <Suspense>
          <Markdown body={lines.slice(0, cutAt).join('\n')} links={note.links} />
          {cutAt < lines.length && (
            <section className="muted" aria-label="Past the cut">
              <CutLine />
              <Markdown body={lines.slice(cutAt).join('\n')} links={note.links} />
            </section>
          )}
        </Suspense>
      ) : (
        <pre className="plain-text">{note.body}</pre>
      )}
      {note.truncated && (
        <p className="muted">This file is very long, so only its start is shown. All of it is kept.</p>
      )}
    </section>
  );
}

export function LinkedFrom({ note: { linkedFrom } }: { note: Note }): ReactNode {
  if (linkedFrom.length === 0) return null;
  return (
    <section className="stack" aria-label="What links here">
      <h3 className="label">What links here</h3>
      <div className="actions">
        {linkedFrom.map(({ id, title }) => (
          <Link key={id} className="note-link" onPress={() => openNote(id)}>
            <bdi>{title}</bdi>
          </Link>
        ))}
      </div>
    </section>
  );
}

export function BackButton({ to }: { readonly to: string }): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-autofocus -- the link that had the focus has just gone
    <Button look="quiet" autoFocus aria-label={`Back to ${to}`} onPress={() => openNote(undefined)}>
      <ChevronLeft />
      <bdi className="clip">{to}</bdi>
    </Button>
  );
}
