import { CircleCheck, CircleHelp, Cloud, EyeOff, Folder, MessagesSquare, Shapes, Terminal, Unplug } from 'lucide-react';
import { use, type ReactNode } from 'react';
import type { MapCard } from '../../src-shared/domain/memory.ts';
import { REGIONS, type Region } from '../../src-shared/domain/shelves.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { Loaded } from '../controls/states.tsx';
import { call } from '../engine/call.ts';
import { StatusContext } from '../engine/status.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { attempt } from '../repair/toast.ts';
import './map.css';

const REGION_ICONS = { cloud: Cloud, cowork: MessagesSquare, both: Folder, code: Terminal, other: Shapes };

const REACH = {
  cloud: { Icon: EyeOff, tone: 'muted', words: 'Out of Stillkept’s sight' },
  running: { Icon: CircleCheck, tone: 'gain', words: 'Reachable now' },
  closed: { Icon: Unplug, tone: 'caution', words: 'Not reachable now' },
  unknown: { Icon: CircleHelp, tone: 'muted', words: 'Cannot tell if reachable' },
  unused: { Icon: Unplug, tone: 'muted', words: 'Not used here' },
};

export function MapOfStores(): ReactNode {
  const status = use(StatusContext).value;
  const answer = useAnswer('storeMap', {});
  const desktop = status?.usesCowork === false ? 'unused' : (status?.desktop ?? 'unknown');
  return (
    <article className="detail store-map">
      <header>
        <h2>Where Claude remembers</h2>
        <p className="muted">
          Claude has several memories. Cowork and Claude Code cannot read each other’s, and skills do not cross between
          them either.
        </p>
      </header>
      {desktop === 'closed' && (
        <div className="warning">
          <p>The Claude desktop app is closed, so Cowork can neither read nor save its memory on this computer.</p>
          <Button onPress={() => attempt(() => call('openDesktop', {}))}>Open Claude</Button>
        </div>
      )}
      <Loaded answer={answer}>
        {(map) =>
          Array.from(
            Map.groupBy(map, ({ region }) => region),
            ([region, cards]) => <RegionCard key={region} region={region} cards={cards} desktop={desktop} />,
          )
        }
      </Loaded>
    </article>
  );
}

interface Props {
  readonly desktop: keyof typeof REACH;
}

function RegionCard({ region, cards, desktop }: Props & { region: Region; cards: readonly MapCard[] }): ReactNode {
  const Icon = REGION_ICONS[region];
  const title = REGIONS[region];
  return (
    <section className="region" data-region={region} aria-label={title}>
      <h3>
        <Icon />
        {title}
      </h3>
      <ul>
        {cards.map((card) => (
          <StoreCard key={card.name} card={card} desktop={desktop} />
        ))}
      </ul>
    </section>
  );
}

function StoreCard({ card, desktop }: Props & { card: MapCard }): ReactNode {
  const { name, holds, readBy, region, rows } = card;
  const needsDesktop = region === 'cowork';
  const isClaudes = region !== 'other';
  const local = needsDesktop ? desktop : 'running';
  const { Icon, tone, words } = REACH[region === 'cloud' ? 'cloud' : local];
  return (
    <li className="store" aria-label={name}>
      <h4>{name}</h4>
      <p className="muted">{holds}</p>
      <p>
        <span className="muted">Read by:</span> {readBy}
      </p>
      {isClaudes && (
        <p className={needsDesktop ? undefined : 'muted'}>
          {needsDesktop ? 'Needs the desktop app' : 'No desktop app needed'}
        </p>
      )}
      {rows.map(({ scope, where, files }) => (
        <p key={scope} className="shelf">
          <span>{scope}</span>
          <span>{files > 0 ? count(files, 'file') : <span className="muted">None yet</span>}</span>
          <code className="clip muted" title={where}>
            {where}
          </code>
        </p>
      ))}
      {isClaudes && (
        <p className={`reach ${tone}`}>
          <Icon />
          {words}
        </p>
      )}
    </li>
  );
}
