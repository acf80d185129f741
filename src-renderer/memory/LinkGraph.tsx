import { Circle, CircleDashed, List, Waypoints, X, type LucideIcon } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Link, ListBox, ListBoxItem } from 'react-aria-components';
import type { GraphNode, NoteGraph } from '../../src-shared/domain/memory.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Fold } from '../controls/Fold.tsx';
import { Empty, Loaded } from '../controls/states.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { layOut, MOST_DRAWN } from './graph-layout.ts';
import { openNote, useMemory } from './store.ts';
import './graph.css';

/** With more, titles would cover each other, so each shows when its note is pointed at. */
const MOST_WITH_TITLES = 24;

const ICONS: Record<GraphNode['kind'], LucideIcon> = { index: List, note: Circle, unlisted: CircleDashed, missing: X };

export function LinkGraph({ project }: { project?: Id }): ReactNode {
  const day = useMemory((state) => state.day);
  return <Loaded answer={useAnswer('noteGraph', { project, day })}>{(graph) => <Graph graph={graph} />}</Loaded>;
}

function nameOf({ kind, title }: GraphNode): string {
  if (kind === 'unlisted') return `${title} (not on the list)`;
  return kind === 'missing' ? `${title} (does not exist)` : title;
}

function Graph({ graph }: { graph: NoteGraph }): ReactNode {
  if (graph.length === 0) return <Empty Icon={Waypoints} title="No notes to draw" />;
  const notes = graph.filter(({ kind }) => kind !== 'missing');
  const total = (kind: GraphNode['kind']): number => graph.filter((node) => node.kind === kind).length;
  return (
    <div className="stack">
      <ul className="graph-key" aria-label="Key">
        <KeyEntry kind="note">{count(total('note'), 'note')} that Claude can find</KeyEntry>
        {total('unlisted') > 0 && <KeyEntry kind="unlisted">{total('unlisted')} not on the list</KeyEntry>}
        {total('missing') > 0 && <KeyEntry kind="missing">{count(total('missing'), 'link')} to nothing</KeyEntry>}
      </ul>
      <Picture graph={graph} />
      {graph.length > MOST_DRAWN && (
        <p className="muted">
          Only {MOST_DRAWN} are drawn: those that need attention, then those with the most links. The text has them all.
        </p>
      )}
      <Fold title="The same as text">
        <AsText graph={graph} notes={notes} />
      </Fold>
    </div>
  );
}

function Mark({ kind }: Pick<GraphNode, 'kind'>): ReactNode {
  const Icon = ICONS[kind];
  return <Icon className="graph-mark" data-kind={kind} />;
}

function KeyEntry({ kind, children }: Pick<GraphNode, 'kind'> & { children: ReactNode }): ReactNode {
  return (
    <li>
      <Mark kind={kind} />
      <span>{children}</span>
    </li>
  );
}

function Picture({ graph }: { graph: NoteGraph }): ReactNode {
  const { nodes, lines } = useMemo(() => layOut(graph), [graph]);
  const [pointed, setPointed] = useState<string>();
  // The items hold still, so that pointing at one redraws only the lines.
  const items = useMemo(
    () =>
      nodes.map((node) => (
        <ListBoxItem
          key={node.key}
          id={node.key}
          textValue={node.title}
          aria-label={nameOf(node)}
          style={{ left: `${node.x}%`, top: `${node.y}%` }}
          onAction={() => openNote(node.file)}
          onHoverChange={(isOver) => setPointed(isOver ? node.key : undefined)}
          onFocusChange={(hasFocus) => setPointed(hasFocus ? node.key : undefined)}
        >
          <Mark kind={node.kind} />
          <bdi className="clip">{node.title}</bdi>
        </ListBoxItem>
      )),
    [nodes],
  );
  return (
    <div
      className="graph"
      data-crowded={nodes.length > MOST_WITH_TITLES || undefined}
      style={{ height: Math.min(480, 150 + 18 * nodes.length) }}
    >
      <svg className="graph-lines" aria-hidden>
        {lines.map(({ from, to }) => (
          <line
            key={`${from.key} ${to.key}`}
            x1={`${from.x}%`}
            y1={`${from.y}%`}
            x2={`${to.x}%`}
            y2={`${to.y}%`}
            data-dead={to.kind === 'missing' || undefined}
            data-pointed={pointed === from.key || pointed === to.key || undefined}
          />
        ))}
      </svg>
      <ListBox aria-label="Notes and their links">{items}</ListBox>
    </div>
  );
}

function AsText({ graph, notes }: { graph: NoteGraph; notes: NoteGraph }): ReactNode {
  const names = new Map(graph.map((node) => [node.key, nameOf(node)]));
  return (
    <ul className="stack" aria-label="Each note’s links">
      {notes.map((node) => (
        <li key={node.key}>
          <Link className="note-link" onPress={() => openNote(node.file)}>
            <bdi>{nameOf(node)}</bdi>
          </Link>{' '}
          {node.linksTo.length > 0
            ? `links to: ${node.linksTo.map((key) => names.get(key)).join('; ')}`
            : 'has no links'}
        </li>
      ))}
    </ul>
  );
}
