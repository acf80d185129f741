import { useState, type ReactNode } from 'react';
import type { Repair } from '../../src-shared/api/repair.ts';
import type { FilePreview } from '../../src-shared/api/views.ts';
import type { Imported, Move } from '../../src-shared/domain/backup.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { Fold } from '../controls/Fold.tsx';
import { Loaded } from '../controls/states.tsx';
import { Warning } from '../controls/Warning.tsx';
import { call } from '../engine/call.ts';
import { useAnswer, useLoaded } from '../engine/useAnswer.ts';
import { FileChange } from '../repair/FileChange.tsx';
import { accept, useRepair } from '../repair/flow.ts';
import { CodeOffers } from './CodeOffers.tsx';
import { LeftOutList } from './LeftOutList.tsx';
import { Matches } from './Matches.tsx';
import { Page, Part } from './Page.tsx';
import { closeMoving } from './store.ts';
import { importedTitle } from './words.ts';

/** More files than this are folded into one line. */
const MOST_LISTED = 4;
const PROMISE = 'Nothing here is overwritten, and you can undo this.';

interface Props {
  readonly imported?: Imported;
  /** The keys of the projects to set up. Without them, everything. */
  readonly only?: readonly string[];
}

/** The matches, what would be written, and the one button that writes it. */
export function SetUpPage({ imported, only }: Props): ReactNode {
  const [ticked, setTicked] = useState<readonly Id[]>([]);
  const busy = useRepair((state) => state.busy);
  const move = useAnswer('move', {});
  const shown = move.value && narrowed(move.value, only);
  const offered = shown?.code.flatMap(({ files }) => files) ?? [];
  const code = ticked.filter((file) => offered.includes(file));

  // Memory has a preview of its own, so that nothing moves on screen at a tick.
  const ofMemory = { kind: 'set-up', projects: only && [...only] } satisfies Repair;
  const repair = { ...ofMemory, code };
  const memory = useAnswer('preview', { repair: ofMemory });
  const withCode = useLoaded(code.join(), async () => (code.length > 0 ? call('preview', { repair }) : undefined));
  const preview = code.length > 0 ? withCode.value : memory.value;
  const isDone = memory.value?.files.length === 0 && shown?.code.length === 0;
  const isWaiting = shown?.projects.some(({ to }) => to === null);
  const doneTitle = isWaiting ? 'There is nothing new to bring over yet' : 'There is nothing new to bring over';
  const label = only ? 'Bring it over' : 'Set up this computer';

  return (
    <Page
      title={isDone ? doneTitle : 'Bring your memory over'}
      lead={[imported && `${importedTitle(imported)}.`, isDone ? 'No memory file needs changing.' : PROMISE].join(' ')}
      actions={
        <>
          <Button look={isDone ? 'primary' : 'plain'} onPress={closeMoving}>
            {isDone ? 'Close' : 'Not now'}
          </Button>
          {!isDone && (
            <Button
              look="primary"
              isBusy={busy}
              isDisabled={!preview?.files.length}
              onPress={() => preview && accept({ label, repair, preview, onDone: closeMoving })}
            >
              {label}
            </Button>
          )}
        </>
      }
    >
      <Loaded answer={{ ...move, value: shown }}>
        {({ projects, code: offers }) => (
          <>
            {projects.length > 0 && (
              <Part title="Where your projects are on this computer">
                <Matches projects={projects} />
              </Part>
            )}
            {!isDone && (
              <Part title="What will be written">
                <Loaded answer={memory}>{({ files }) => <Writes files={files} />}</Loaded>
              </Part>
            )}
            {offers.length > 0 && <CodeOffers offers={offers} ticked={code} onChange={setTicked} />}
            {withCode.error && <Warning>{withCode.error}</Warning>}
            {(preview ?? memory.value)?.warnings.map((warning) => (
              <Warning key={warning}>{warning}</Warning>
            ))}
            {imported && <LeftOutList leftOut={imported.leftOut} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function narrowed(move: Move, only: readonly string[] | undefined): Move {
  if (!only) return move;
  const projects = move.projects.filter(({ key }) => only.includes(key));
  return { ...move, projects, code: move.code.filter(({ project }) => projects.some(({ name }) => name === project)) };
}

function Writes({ files }: { files: readonly FilePreview[] }): ReactNode {
  if (files.length === 0) return <p className="muted">No notes or instructions are new.</p>;
  const created = files.filter(({ action }) => action === 'create');
  const extended = files.filter(({ action }) => action !== 'create');
  return (
    <div>
      <Files title={count(created.length, 'new file')} files={created} />
      <Files title={`${count(extended.length, 'file')} here will gain lines`} files={extended} />
    </div>
  );
}

function Files({ title, files }: { title: string; files: readonly FilePreview[] }): ReactNode {
  // A link is never folded away: it leads the text somewhere else.
  const row = (file: FilePreview): ReactNode => (
    <FileChange key={file.path} file={file} isFolded={file.realPath === null} />
  );
  return files.length > MOST_LISTED ? <Fold title={title}>{files.map(row)}</Fold> : files.map(row);
}
