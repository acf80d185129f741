import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps } from 'react-aria-components';
import './controls.css';

interface Props extends Omit<ButtonProps, 'className'> {
  readonly look?: 'primary' | 'plain' | 'quiet';
  /** Dims the button but leaves it the focus. */
  readonly isBusy?: boolean;
}

export function Button({ look = 'plain', isBusy, ...props }: Props): ReactNode {
  return <AriaButton className="button" data-look={look} data-busy={isBusy || undefined} {...props} />;
}
