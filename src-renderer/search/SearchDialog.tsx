/* oxlint-disable jsx-a11y/prefer-tag-over-role -- the hits are the popup of a combobox, not a table */
import { Search, SearchX } from 'lucide-react';
import { useEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Dialog, Modal, ModalOverlay } from 'react-aria-components';
import type { SearchHit } from '../../src-shared/api/views.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { ProjectPicker } from '../controls/ProjectPicker.tsx';
import { Empty, Loaded } from '../controls/states.tsx';
import { call } from '../engine/call.ts';
import { useLoaded } from '../engine/useAnswer.ts';
import { BringBackLine } from '../repair/BringBackLine.tsx';
import { askToForget } from '../settings/forget.ts';
import { Hit } from './Hit.tsx';
import { bringBack, canBringBack, followShortcut, openHit, setSearchOpen, useSearch } from './store.ts';
import './search.css';

const MOST_HITS = 100;
const LONGEST_QUERY = 1000;
const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1, PageDown: 6, PageUp: -6 };

interface Found {
  readonly query: string;
  readonly project: Id | undefined;
  readonly hits: readonly SearchHit[];
}

export function SearchDialog(): ReactNode {
  const isOpen = useSearch((state) => state.isOpen);
  useEffect(() => {
    // While capturing, because lists and fields keep their keys to themselves.
    window.addEventListener('keydown', followShortcut, true);
    return () => window.removeEventListener('keydown', followShortcut, true);
  }, []);
  return (
    <ModalOverlay className="overlay" isOpen={isOpen} onOpenChange={setSearchOpen} isDismissable>
      <Modal className="modal search-modal">
        <Dialog className="search" aria-label="Search">
          <Finder />
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}

function Finder(): ReactNode {
  const text = useSearch((state) => state.text);
  const query = text.trim();
  const [project, setProject] = useState<Id>();
  const answer = useLoaded<Found>(JSON.stringify([query, project]), async () => ({
    query,
    project,
    hits: query ? await call('search', { text: query, project, limit: MOST_HITS }) : [],
  }));
  // The last answer stays until the next one comes, so that the list does not blink at each letter.
  const [last, setLast] = useState<Found>();
  if (answer.value && answer.value !== last) setLast(answer.value);
  const found = answer.error === undefined ? last : undefined;
  const hits = found?.hits ?? [];
  const [chosen, choose] = useState(0);
  const active = Math.min(chosen, hits.length - 1);
  const hit = hits[active];

  function followKey(event: KeyboardEvent): void {
    // While Japanese or Chinese is being composed, these keys choose among its spellings.
    if (event.nativeEvent.isComposing) return;
    const step = STEPS[event.key];
    if (step !== undefined) {
      const next = Math.max(0, Math.min(hits.length - 1, active + step));
      choose(next);
      document.getElementById(`hit-${next}`)?.scrollIntoView({ block: 'nearest' });
    } else if (event.key === 'Enter' && hit && found?.query === query && found.project === project) {
      if (event.shiftKey && canBringBack(hit)) bringBack(hit, false);
      else openHit(hit);
    } else {
      return;
    }
    event.preventDefault();
  }

  return (
    <>
      <div className="search-field">
        <Search />
        <input
          // oxlint-disable-next-line jsx-a11y/no-autofocus -- the user has just opened this dialog
          autoFocus
          role="combobox"
          aria-label="Search all history"
          aria-controls="hits"
          aria-haspopup="grid"
          aria-expanded={hits.length > 0}
          aria-activedescendant={hits.length > 0 ? `hit-${active}` : undefined}
          placeholder="Search all history…"
          dir="auto"
          maxLength={LONGEST_QUERY}
          value={text}
          onFocus={(event) => event.target.select()}
          onKeyDown={followKey}
          onChange={(event) => {
            useSearch.setState({ text: event.target.value });
            choose(0);
          }}
        />
        <ProjectPicker
          value={project}
          onChange={(chosenProject) => {
            setProject(chosenProject);
            choose(0);
          }}
        />
      </div>
      <div className="search-results" key={found?.query}>
        <Loaded answer={{ value: found, error: answer.error }}>{(shown) => <Hits {...shown} active={active} />}</Loaded>
      </div>
      <footer>
        <span aria-live="polite">{found?.query && tally(hits.length)}</span>
        {hits.some(({ line }) => fold(line).includes(fold(query))) && (
          <Button look="quiet" onPress={() => offerToForget(query)}>
            Forget this text…
          </Button>
        )}
        <span>
          ↑↓ to choose · Enter to open · {hit && canBringBack(hit) ? 'Shift+Enter to bring back' : 'Esc to close'}
        </span>
      </footer>
    </>
  );
}

function offerToForget(text: string): void {
  setSearchOpen(false);
  askToForget({ what: 'text', text });
}

function tally(hits: number): string {
  return hits < MOST_HITS ? count(hits, 'line') : `The best ${count(hits, 'line')}. Type more to narrow them.`;
}

function Hits({ query, project, hits, active }: Found & { active: number }): ReactNode {
  if (query === '') {
    return (
      <Empty Icon={Search} title="Find any line Claude ever kept">
        <p>Type the words you remember, in any order. Lines that are gone are found too.</p>
      </Empty>
    );
  }
  if (hits.length === 0) {
    return (
      <Empty Icon={SearchX} title="No line holds that">
        <p>{project === undefined ? 'Try fewer words, or part of one.' : 'Try fewer words, or all projects.'}</p>
      </Empty>
    );
  }
  return (
    <div id="hits" role="grid" aria-label="Lines found, best first">
      {hits.map((hit, place) => (
        <div key={`${hit.file.id} ${hit.line}`} className="hit" role="row" aria-selected={place === active}>
          {/* oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the field holds the focus */}
          <div id={`hit-${place}`} role="gridcell" onClick={() => openHit(hit)}>
            <Hit hit={hit} query={query} />
          </div>
          {canBringBack(hit) && (
            <div role="gridcell">
              <BringBackLine lineId={`hit-${place}`} onPress={(isPreviewed) => bringBack(hit, isPreviewed)} />
            </div>
          )}
        </div>
      ))}
    </div>
  );
}
