import { Check, HeartPulse } from 'lucide-react';
import { use, type ReactNode } from 'react';
import type { Finding } from '../../src-shared/api/doctor.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { DetailPane, ListPane } from '../controls/panes.tsx';
import { Empty, Loaded } from '../controls/states.tsx';
import { StatusContext } from '../engine/status.ts';
import { askAgain } from '../engine/store.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { FindingDetail } from './FindingDetail.tsx';
import { FindingList, keyOf } from './FindingList.tsx';
import { useDoctor } from './store.ts';
import './doctor.css';

const TITLE = 'Check-up';

const ALL_CLEAR = [
  'Every index fits within what Claude loads',
  'Every note is listed, and every link leads to one',
  'Imports and settings work',
  'No memory was left behind by a move',
  'No keys, conflicts or unreadable text',
];

export function DoctorView(): ReactNode {
  const answer = useAnswer('doctor', {});
  if (answer.value?.length) return <Findings findings={answer.value} />;
  return (
    <ListPane title={TITLE} tools={<CheckAgain />} isAlone>
      <Loaded answer={answer}>{() => <AllClear />}</Loaded>
    </ListPane>
  );
}

function Findings({ findings }: { findings: readonly Finding[] }): ReactNode {
  const wanted = useDoctor();
  // Once a finding is mended, the one that takes its place is shown.
  const finding =
    findings.find((each) => keyOf(each) === wanted.key) ?? findings[Math.min(wanted.place, findings.length - 1)];
  const select = (key: string): void =>
    useDoctor.setState({ key, place: findings.findIndex((each) => keyOf(each) === key) });
  if (!finding) return null;
  return (
    <>
      <ListPane title={TITLE} tools={<CheckAgain />}>
        <FindingList label={count(findings.length, 'finding')} findings={findings} chosen={finding} onChoose={select} />
      </ListPane>
      <DetailPane key={keyOf(finding)}>
        <FindingDetail finding={finding} />
      </DetailPane>
    </>
  );
}

/** Settings and project folders can change without any memory file changing. */
function CheckAgain(): ReactNode {
  return (
    <Button look="quiet" onPress={askAgain}>
      Check again
    </Button>
  );
}

function AllClear(): ReactNode {
  if (use(StatusContext).value?.files === 0) {
    return (
      <Empty Icon={HeartPulse} title="Nothing to check yet">
        <p>Once Claude keeps memory on this computer, whatever stops it from loading shows here.</p>
      </Empty>
    );
  }
  return (
    <Empty Icon={HeartPulse} title="All clear">
      <p>Stillkept found nothing that keeps your memory from reaching Claude.</p>
      <ul className="all-clear">
        {ALL_CLEAR.map((line) => (
          <li key={line}>
            <Check className="gain" />
            {line}
          </li>
        ))}
      </ul>
    </Empty>
  );
}
