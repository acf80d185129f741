import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps } from 'react-aria-components';
import './controls.css';

interface Props extends Omit<ButtonProps, 'className'> {
  readonly look?: 'primary' | 'plain' | 'quiet';
}

export function Button({ look = 'plain', ...props }: Props): ReactNode {
  return <AriaButton className="button" data-look={look} {...props} />;
}
