import { useState, type ReactNode } from 'react';
import { ListBox, ListBoxItem, ListLayout, Virtualizer } from 'react-aria-components';
import type { BlamedLine, Wording } from '../../src-shared/api/blame-methods.ts';
import type { Id, MemoryFile } from '../../src-shared/domain/model.ts';
import { Button } from '../controls/Button.tsx';
import { Loaded } from '../controls/states.tsx';
import { dayAndTime, dayName } from '../dates.ts';
import { byline, creditFor } from '../detail/words.ts';
import { call } from '../engine/call.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { attempt } from '../repair/toast.ts';
import { showTimeline } from '../timeline/store.ts';
import './who-wrote.css';

const LAYOUT = { estimatedRowHeight: 30 };
const LONGEST_SHOWN = 2000;

export function WhoWrote({ file }: { file: MemoryFile }): ReactNode {
  return (
    <section className="who-wrote" aria-label="Who wrote each line">
      <Loaded answer={useAnswer('blame', { file: file.id })}>
        {(lines) => <Lines lines={lines.filter(({ line }) => line.trim() !== '')} />}
      </Loaded>
    </section>
  );
}

function Lines({ lines }: { lines: readonly BlamedLine[] }): ReactNode {
  const [picked, setPicked] = useState<BlamedLine>();
  // A write may move the line that is being read.
  const twins = lines.filter(({ line }) => line === picked?.line);
  const selected = twins.find(({ number }) => number === picked?.number) ?? twins[0] ?? lines[0];
  if (!selected) return <p className="muted">This note has no text.</p>;
  const lineOf = (key: unknown): BlamedLine | undefined => lines.find(({ number }) => number === key);
  return (
    <>
      <Virtualizer layout={ListLayout} layoutOptions={LAYOUT}>
        <ListBox
          className="who-lines"
          aria-label="Lines of the note"
          items={lines}
          selectionMode="single"
          selectionBehavior="replace"
          disallowEmptySelection
          selectedKeys={[selected.number]}
          onSelectionChange={([key]) => setPicked(lineOf(key))}
        >
          {(line) => (
            <ListBoxItem id={line.number} className="who-line" textValue={line.line.slice(0, LONGEST_SHOWN)}>
              <Text wording={line} />
              <span className="who-said clip">
                {line.arrival === 'already-there' ? 'Already there' : summaryOf(line)}
              </span>
            </ListBoxItem>
          )}
        </ListBox>
      </Virtualizer>
      <Story line={selected} />
    </>
  );
}

function Story({ line }: { line: BlamedLine }): ReactNode {
  return (
    <section className="who-story" aria-label="Where this line came from">
      <Origin wording={line} />
      {line.earlier.length > 0 && <h3 className="label">Earlier wordings</h3>}
      {line.earlier.map((wording) => (
        <Origin key={wording.version} wording={wording} />
      ))}
    </section>
  );
}

function Origin({ wording }: { wording: Wording }): ReactNode {
  return (
    <div className="who-origin">
      <div>
        <Text wording={wording} />
        <p className="muted">{sentenceOf(wording)}</p>
      </div>
      <Button aria-description={sentenceOf(wording)} onPress={() => attempt(() => showVersion(wording.version))}>
        Show in timeline
      </Button>
    </div>
  );
}

function Text({ wording: { line } }: { wording: Wording }): ReactNode {
  return (
    <span className="who-text" dir="auto">
      {line.length > LONGEST_SHOWN ? `${line.slice(0, LONGEST_SHOWN)}…` : line}
    </span>
  );
}

/** The version may be of another file, from which the line has moved. */
async function showVersion(version: Id): Promise<void> {
  const { file } = await call('text', { version });
  showTimeline({ file: file.id }, version);
}

function writerOf({ arrival, author }: Wording): string | null {
  if (arrival === 'in-stillkept') return 'in Stillkept';
  return author && byline(author);
}

function summaryOf(wording: Wording): string {
  const writer = writerOf(wording);
  return writer ? `${dayName(wording.at)}, ${writer}` : dayName(wording.at);
}

function sentenceOf(wording: Wording): string {
  const when = dayAndTime(wording.at);
  if (wording.arrival === 'already-there') return `${when} · Already there. The history does not show who wrote it.`;
  if (wording.arrival === 'in-stillkept') return `${when} · Written in Stillkept`;
  return `${when} · ${wording.author ? creditFor('Written', wording.author) : 'Added. Who wrote it is not known.'}`;
}
