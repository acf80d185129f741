import type { ReactNode } from 'react';
import { Link } from 'react-aria-components';
import {
  KIND_NAMES,
  whenLoaded,
  whyOff,
  whySkipped,
  type IndexCut,
  type Loading,
} from '../../src-shared/domain/loading.ts';
import type { WorkFolder } from '../../src-shared/domain/memory.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Picker } from '../controls/Picker.tsx';
import { Loaded } from '../controls/states.tsx';
import { Warning } from '../controls/Warning.tsx';
import { call } from '../engine/call.ts';
import { useLoaded } from '../engine/useAnswer.ts';
import { nameOf, shortPath, withoutProjectKey } from '../paths.ts';
import { CutLine, Room } from './Room.tsx';
import { openNote, useMemory } from './store.ts';
import './loads.css';

const MOST_CUT_LINES = 5;

interface Props {
  readonly project: Id;
  readonly folders: readonly WorkFolder[];
  readonly first: WorkFolder;
}

async function loadingIn(project: Id, { path }: WorkFolder): Promise<Loading> {
  const { folders, loading } = await call('loads', { project });
  const folder = folders.indexOf(path);
  return folder > 0 ? (await call('loads', { project, folder })).loading : loading;
}

export function ChosenFolder({ loading }: { loading: Loading }): ReactNode {
  return (
    <article className="detail">
      <header>
        <p className="eyebrow">What loads here</p>
        <h2 dir="auto">{nameOf(loading.folder)}</h2>
        <p className="muted">{shortPath(loading.folder)}</p>
      </header>
      <div className="loads">
        <Lists loading={loading} />
      </div>
    </article>
  );
}

export function WhatLoads({ project, folders, first }: Props): ReactNode {
  const wanted = useMemory((state) => state.folder);
  const folder = folders.find(({ key }) => key === wanted) ?? first;
  const answer = useLoaded(`${project} ${folder.key}`, () => loadingIn(project, folder));
  return (
    <div className="loads">
      {folders.length > 1 && (
        <div className="picker-line">
          <span>When Claude Code starts in</span>
          <Picker
            label="Folder"
            choices={folders.map(({ key, name, shortPath }) => ({ value: key, label: name, hint: shortPath }))}
            value={folder.key}
            onChange={(key) => useMemory.setState({ folder: key })}
          />
        </div>
      )}
      <Loaded answer={answer}>{(loading) => <Lists loading={loading} />}</Loaded>
    </div>
  );
}

function Lists({ loading }: { loading: Loading }): ReactNode {
  const { files, later, skipped, agents, autoMemoryOff, brokenSettings } = loading;
  const warnings = [
    ...(autoMemoryOff ? [whyOff(autoMemoryOff)] : []),
    ...brokenSettings.map(({ path, cause }) => `Claude ignores ${shortPath(path)}, because ${cause}.`),
  ];
  return (
    <>
      {warnings.map((warning) => (
        <Warning key={warning}>{warning}</Warning>
      ))}
      {files.length === 0 && <p className="muted">Nothing loads at the start: Claude begins here with no memory.</p>}
      <Part title="Loads at the start" isOrdered>
        {files.map((each) => (
          <Entry
            key={each.path}
            {...each}
            figure={`${count(each.loadedLines, 'line')} · ${count(each.size, 'character')}`}
          >
            {each.importedBy ? `Imported by ${nameOf(each.importedBy)}` : KIND_NAMES[each.kind]}
          </Entry>
        ))}
      </Part>
      <Part title="Loads later">
        {later.map((each) => (
          <Entry key={each.path} {...each}>
            {whenLoaded(each.when)}
          </Entry>
        ))}
      </Part>
      {!loading.laterIsComplete && <p className="muted">Not every subfolder was searched, so more may load later.</p>}
      <Part title="Loads for a subagent">
        {agents.map((each) => (
          <Entry key={each.path} {...each} figure={count(each.cut.loadedLines, 'line')}>
            When the subagent “<bdi>{each.name}</bdi>” starts.
          </Entry>
        ))}
      </Part>
      <Part title="Does not load">
        {skipped.map((each) => (
          <Entry key={`${each.path} ${each.reason} ${each.importedBy}`} {...each}>
            {whySkipped(each)}
          </Entry>
        ))}
      </Part>
    </>
  );
}

function Part({
  title,
  isOrdered,
  children,
}: {
  title: string;
  isOrdered?: boolean;
  children: ReactNode[];
}): ReactNode {
  if (children.length === 0) return null;
  const List = isOrdered ? 'ol' : 'ul';
  return (
    <section aria-label={title}>
      <h3 className="label">{isOrdered ? `${title}, in this order` : title}</h3>
      <List className="cards">{children}</List>
    </section>
  );
}

interface EntryProps {
  readonly path: string;
  readonly file?: Id;
  readonly cut?: IndexCut | null;
  readonly figure?: string;
  readonly children: ReactNode;
}

function Entry({ path, file, cut, figure, children }: EntryProps): ReactNode {
  const name = <bdi>{nameOf(path)}</bdi>;
  return (
    <li>
      <div>
        <p className="row-line">
          {file === undefined ? (
            name
          ) : (
            <Link className="note-link" onPress={() => openNote(file)}>
              {name}
            </Link>
          )}
          <span className="row-figure muted">{figure}</span>
        </p>
        <p>{children}</p>
        <p className="clip row-note path" title={path}>
          <bdi dir="ltr">{withoutProjectKey(shortPath(path))}</bdi>
        </p>
        {cut && <Room cut={cut} />}
        {cut?.limit && <CutOff lines={cut.past.filter((line) => line.trim())} />}
      </div>
    </li>
  );
}

function CutOff({ lines }: { lines: readonly string[] }): ReactNode {
  return (
    <>
      <CutLine />
      {lines.slice(0, MOST_CUT_LINES).map((line, place) => (
        <p key={place} className="clip row-note" dir="auto">
          {line}
        </p>
      ))}
      {lines.length > MOST_CUT_LINES && (
        <p className="row-note">and {count(lines.length - MOST_CUT_LINES, 'more line')}</p>
      )}
    </>
  );
}
