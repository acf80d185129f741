import { Copy, FolderOpen, ListFilter } from 'lucide-react';
import type { ReactNode } from 'react';
import type { VersionText } from '../../src-shared/api/views.ts';
import type { MemoryFile } from '../../src-shared/domain/model.ts';
import { STORES } from '../../src-shared/domain/stores.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { Fold } from '../controls/Fold.tsx';
import { exactTime } from '../dates.ts';
import { call } from '../engine/call.ts';
import { attempt, copy } from '../repair/toast.ts';
import './detail.css';
import { showTimeline } from '../timeline/store.ts';

export function FileButtons({ file }: { file: MemoryFile }): ReactNode {
  return (
    <>
      <Button onPress={() => showTimeline({ file: file.id })}>
        <ListFilter className="muted" />
        File history
      </Button>
      <Button onPress={() => attempt(() => call('reveal', { file: file.id }))}>
        <FolderOpen className="muted" />
        Reveal in folder
      </Button>
    </>
  );
}

export function CopyButton({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <Button look="quiet" aria-label={label} onPress={() => copy(text)}>
      <Copy />
    </Button>
  );
}

/** A path is of use to few, so it waits behind "Details". */
export function PathDetails({ path }: { path: string }): ReactNode {
  return (
    <Fold title="Details">
      <div className="path-line">
        <code className="muted">{path}</code>
        <CopyButton label="Copy the path" text={path} />
      </div>
    </Fold>
  );
}

export function VersionFacts({ shown: { version, file, bytes } }: { shown: VersionText }): ReactNode {
  const facts = {
    Path: version.path,
    Kind: STORES[file.store].label,
    Kept: exactTime(version.at),
    Version: String(version.id),
    Size: version.sha256 && count(bytes, 'byte'),
    Changed: version.redacted && 'Text in it was forgotten',
    'SHA-256': version.sha256,
    Session: version.author?.session,
  };
  return (
    <Fold title="Details">
      <dl className="facts">
        {Object.entries(facts)
          .filter(([, value]) => value)
          .map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd dir="auto">{value}</dd>
            </div>
          ))}
      </dl>
    </Fold>
  );
}
