import { useId, type ReactNode } from 'react';
import { Switch as AriaSwitch } from 'react-aria-components';
import './switch.css';

interface Props {
  readonly label: string;
  readonly isOn: boolean;
  readonly onChange: (isOn: boolean) => void;
  /** What it does, in one sentence. */
  readonly children: ReactNode;
}

export function Switch({ label, isOn, onChange, children }: Props): ReactNode {
  const description = useId();
  return (
    <div className="switch">
      <AriaSwitch isSelected={isOn} onChange={onChange} aria-describedby={description}>
        <span className="switch-track" />
        {label}
      </AriaSwitch>
      <p id={description} className="muted">
        {children}
      </p>
    </div>
  );
}
