import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { Empty } from '../controls/states.tsx';

interface State {
  readonly error: string | null;
}

/** A view that throws while drawing would otherwise leave the whole window blank. */
export class Fallback extends Component<{ children: ReactNode }, State> {
  override state: State = { error: null };

  static getDerivedStateFromError(error: unknown): State {
    return { error: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.error === null) return this.props.children;
    return (
      <Empty Icon={CircleAlert} title="This view could not be drawn">
        <p role="alert">Your history is not affected. {this.state.error}</p>
        <Button onPress={() => this.setState({ error: null })}>Try again</Button>
      </Empty>
    );
  }
}
