import { Check, HeartPulse } from 'lucide-react';
import { use, useEffect, type ReactNode } from 'react';
import { groupFindings, type FindingGroup } from '../../src-shared/domain/finding-groups.ts';
import { Button } from '../controls/Button.tsx';
import { DetailPane, ListPane } from '../controls/panes.tsx';
import { Empty, Loaded } from '../controls/states.tsx';
import { StatusContext } from '../engine/status.ts';
import { askAgain } from '../engine/store.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { setCheckUpCount } from './count.ts';
import { FindingDetail } from './FindingDetail.tsx';
import { FindingList, keyOf } from './FindingList.tsx';
import { useDoctor } from './store.ts';
import './doctor.css';

const TITLE = 'Check-up';

const ALL_CLEAR = [
  'Every list of notes fits within what Claude loads',
  'Every note is listed, and every link leads to one',
  'Imports and settings work',
  'No memory was left behind by a move',
  'No keys, conflicts or unreadable text',
];

export function DoctorView(): ReactNode {
  const answer = useAnswer('doctor', {});
  const findings = answer.value;
  useEffect(() => findings && setCheckUpCount(findings), [findings]);
  if (findings?.length) return <Findings groups={groupFindings(findings)} />;
  return (
    <ListPane title={TITLE} tools={<CheckAgain />} isAlone>
      <Loaded answer={answer}>{() => <AllClear />}</Loaded>
    </ListPane>
  );
}

function Findings({ groups }: { groups: readonly FindingGroup[] }): ReactNode {
  const wanted = useDoctor();
  // Once a group is mended, the one that takes its place is shown.
  const group = groups.find((each) => keyOf(each) === wanted.key) ?? groups[Math.min(wanted.place, groups.length - 1)];
  const select = (key: string): void =>
    useDoctor.setState({ key, place: groups.findIndex((each) => keyOf(each) === key) });
  if (!group) return null;
  return (
    <>
      <ListPane title={TITLE} tools={<CheckAgain />}>
        <FindingList groups={groups} chosen={group} onChoose={select} />
      </ListPane>
      <DetailPane key={keyOf(group)}>
        <FindingDetail group={group} />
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
