import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps, type PressEvent } from 'react-aria-components';
import { absorbSecondClick } from './double-click.ts';
import './controls.css';

interface Props extends Omit<ButtonProps, 'className'> {
  readonly look?: 'primary' | 'plain' | 'quiet';
  /** Dims the button but leaves it the focus. */
  readonly isBusy?: boolean;
}

export function Button({ look = 'plain', isBusy, onPress, ...props }: Props): ReactNode {
  function press(event: PressEvent): void {
    absorbSecondClick(event);
    onPress?.(event);
  }
  return <AriaButton className="button" data-look={look} data-busy={isBusy || undefined} onPress={press} {...props} />;
}
