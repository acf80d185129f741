import type { KeyboardEvent, ReactNode } from 'react';
import { TextArea, TextField } from 'react-aria-components';
import type { Lesson } from '../../src-shared/api/review-methods.ts';
import { dayAndMonth } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { dayAndTime } from '../dates.ts';
import { creditFor } from '../detail/words.ts';
import { Markdown } from '../memory/Markdown.tsx';
import { drop, keep, saveEdit, startEditing, stopEditing } from './acts.ts';
import { useReview } from './store.ts';

export function LessonCard({ lesson }: { lesson: Lesson }): ReactNode {
  const { id, file, title, summary, heading, earlier, at, author, droppedAt, canEdit, whyNoDrop } = lesson;
  const body = lesson.isCode ? lesson.text.replace(/^/gm, '    ') : lesson.text;
  const typed = useReview(({ editing }) => (editing?.lesson.id === id ? editing.text : null));
  const isEditingAny = useReview(({ editing }) => editing !== null);
  return (
    <div className="lesson">
      <div className="lesson-text">
        {droppedAt && (
          <p className="caution">
            {lesson.isReworded
              ? `You dropped something much like this on ${dayAndMonth(droppedAt)}.`
              : `You dropped this on ${dayAndMonth(droppedAt)}, and it has come back.`}
          </p>
        )}
        <div id={`lesson-${id}`}>
          {title && (
            <p dir="auto">
              <strong>{title}</strong> {summary && summary !== lesson.text && <span className="muted">{summary}</span>}
            </p>
          )}
          {typed === null ? <Markdown body={body} links={[]} /> : <Editor lesson={lesson} text={typed} />}
        </div>
        {earlier && (
          <p className="lesson-note">
            Before: <bdi>{earlier}</bdi>
          </p>
        )}
        <p className="lesson-note">
          {dayAndTime(at)} · {author && `${creditFor('Written', author)} · `}
          <bdi title={file.path}>{heading && !title ? `${heading}, in ${file.name}` : file.name}</bdi>
        </p>
        {whyNoDrop && typed === null && <p className="lesson-note">{whyNoDrop}</p>}
        {!canEdit && <p className="lesson-note">This is not shown whole. To edit it, open its note under Memory.</p>}
      </div>
      {typed === null && (
        <div className="actions">
          <Button isDisabled={isEditingAny} onPress={() => keep([lesson])}>
            Keep
          </Button>
          <Button look="quiet" isDisabled={isEditingAny || !canEdit} onPress={() => startEditing(lesson)}>
            Edit
          </Button>
          <Button look="quiet" isDisabled={isEditingAny || whyNoDrop !== null} onPress={() => drop(lesson)}>
            Drop
          </Button>
        </div>
      )}
    </div>
  );
}

function Editor({ lesson, text }: { lesson: Lesson; text: string }): ReactNode {
  function followKey(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape') stopEditing();
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    saveEdit(lesson, text);
  }
  return (
    <div className="stack">
      <TextField
        aria-label="The lesson"
        // oxlint-disable-next-line jsx-a11y/no-autofocus -- the user has just asked to edit
        autoFocus
        value={text}
        onChange={(typed) => useReview.setState({ editing: { lesson, text: typed } })}
      >
        <TextArea dir="auto" onKeyDown={followKey} />
      </TextField>
      <div className="actions">
        <Button look="primary" onPress={() => saveEdit(lesson, text)}>
          Save
        </Button>
        <Button onPress={stopEditing}>Cancel</Button>
        <span className="lesson-note">Enter saves. Shift+Enter starts a new line.</span>
      </div>
    </div>
  );
}
