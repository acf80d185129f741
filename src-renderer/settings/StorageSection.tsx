import { TriangleAlert } from 'lucide-react';
import { useContext, useState, type ReactNode } from 'react';
import type { Storage } from '../../src-shared/domain/model.ts';
import { describeExport, MEGABYTE, sizeInWords } from '../../src-shared/domain/storage.ts';
import { verificationSummary } from '../../src-shared/wording/verification.ts';
import { Button } from '../controls/Button.tsx';
import { Picker } from '../controls/Picker.tsx';
import { Loaded } from '../controls/states.tsx';
import { Switch } from '../controls/Switch.tsx';
import { PathDetails } from '../detail/FileTools.tsx';
import { call } from '../engine/call.ts';
import { StatusContext } from '../engine/status.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { attempt, showToast } from '../repair/toast.ts';
import { changeSettings } from './change.ts';
import { askToForget } from './forget.ts';
import { Setting } from './Setting.tsx';

const CAPS_MB = [10, 50, 100, 250, 500, 1000, 2000, 5000, 10_000];

export function StorageSection(): ReactNode {
  return (
    <Loaded answer={useContext(StatusContext)}>
      {({ storage }) => (
        <>
          <Usage {...storage} />
          <Cap {...storage} />
          <PastSwitch />
          <Setting title="Verify" control={<VerifyButton />}>
            Check that no kept version is damaged.
          </Setting>
          <Setting title="Export" control={<ExportButton />}>
            Every version as a plain file, with a list of them, in an empty folder that you choose.
          </Setting>
          <Setting
            title="Forget"
            control={<Button onPress={() => askToForget({ what: 'text', text: '' })}>Forget a text…</Button>}
          >
            Erase a password, or any text, from all history. A whole file is forgotten from the timeline.
          </Setting>
        </>
      )}
    </Loaded>
  );
}

function Usage({ usedBytes, capBytes, overCap, path }: Storage): ReactNode {
  return (
    <Setting title={`${sizeInWords(usedBytes)} of ${sizeInWords(capBytes)} used`}>
      <meter aria-label="Storage used" value={usedBytes} max={capBytes} />
      <PathDetails path={path} />
      {overCap && (
        <p className="warning">
          <TriangleAlert className="caution" />
          The history is over its limit, and all that is left must stay. Raise the limit, or forget a large file.
        </p>
      )}
    </Setting>
  );
}

function PastSwitch(): ReactNode {
  const settings = useAnswer('settings', {}).value;
  if (!settings) return null;
  return (
    <Switch
      label="Rebuild the past"
      isOn={settings.rebuildPast}
      onChange={(rebuildPast) => changeSettings({ rebuildPast })}
    >
      Find earlier versions of kept files in Claude Code’s records of its sessions. Conversations are never taken.
    </Switch>
  );
}

function setCap(storageCapMb: number): void {
  changeSettings({ storageCapMb });
}

/** A cap below what is used drops versions for good, so it waits for a second press. */
function Cap({ usedBytes, capBytes }: Storage): ReactNode {
  const [proposed, propose] = useState<number>();
  const current = capBytes / MEGABYTE;
  const choices = [...new Set([...CAPS_MB, current])]
    .toSorted((a, b) => a - b)
    .map((value) => ({ value, label: sizeInWords(value * MEGABYTE) }));
  function choose(cap: number): void {
    const wouldThin = cap < current && cap * MEGABYTE < usedBytes;
    propose(wouldThin ? cap : undefined);
    if (!wouldThin) setCap(cap);
  }
  return (
    <Setting
      title="Size limit"
      control={<Picker label="Size limit" choices={choices} value={proposed ?? current} onChange={choose} />}
    >
      Past the limit, some old versions are removed, mostly the oldest. Each file’s latest text stays, and so does every
      version that an alert or a repair refers to.
      {proposed !== undefined && proposed !== current && (
        <div className="warning">
          <TriangleAlert className="caution" />
          <div className="stack">
            That is less than the history takes now, so old versions will go. This cannot be undone.
            <div className="actions">
              <Button onPress={() => setCap(proposed)}>Shrink to {sizeInWords(proposed * MEGABYTE)}</Button>
              <Button look="quiet" onPress={() => propose(undefined)}>
                Cancel
              </Button>
            </div>
          </div>
        </div>
      )}
    </Setting>
  );
}

function ExportButton(): ReactNode {
  const [isBusy, setBusy] = useState(false);
  async function run(): Promise<void> {
    setBusy(true);
    const exported = await call('exportToChosenFolder', {}).finally(() => setBusy(false));
    if (exported) showToast({ title: 'The history was exported', notes: describeExport(exported) });
  }
  return (
    <Button isBusy={isBusy} onPress={() => isBusy || attempt(run)}>
      {isBusy ? 'Exporting…' : 'Export…'}
    </Button>
  );
}

function VerifyButton(): ReactNode {
  const [isBusy, setBusy] = useState(false);
  async function run(): Promise<void> {
    setBusy(true);
    const result = await call('verify', {}).finally(() => setBusy(false));
    showToast({
      title: result.ok ? 'The history is sound' : 'Damage was found',
      notes: [verificationSummary(result)],
      failed: !result.ok,
    });
  }
  return (
    <Button isBusy={isBusy} onPress={() => isBusy || attempt(run)}>
      {isBusy ? 'Verifying…' : 'Verify'}
    </Button>
  );
}
