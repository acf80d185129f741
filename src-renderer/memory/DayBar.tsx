import { ChevronLeft, ChevronRight, History } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { Button } from '../controls/Button.tsx';
import { dayAfter, longDay, today } from './days.ts';
import { showDay } from './store.ts';
import './past.css';

/** A year that is still being typed reads as 0002, then 0020. */
const EARLIEST_DAY = '2000-01-01';

export function DayBar({ day }: { day: string | undefined }): ReactNode {
  // A date that is half typed is not yet a day to show.
  const [typed, setTyped] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  const shown = day ?? today();

  function go(to: string): void {
    setTyped(undefined);
    showDay(to < today() ? to : undefined);
    // The button that was pressed goes with the past.
    if (to >= today()) field.current?.focus();
  }

  return (
    <section className="day-bar" data-past={day && ''} aria-label="Day shown">
      <History />
      <p aria-live="polite">
        {day ? (
          <>
            <strong>As it was on {longDay(day)}</strong>
            <span>Read-only</span>
          </>
        ) : (
          'See an earlier day'
        )}
      </p>
      <span className="day-picker">
        <Button look="quiet" aria-label="The day before" onPress={() => go(dayAfter(shown, -1))}>
          <ChevronLeft />
        </Button>
        <input
          ref={field}
          type="date"
          aria-label="Day"
          required
          min={EARLIEST_DAY}
          max={today()}
          value={typed ?? shown}
          onChange={({ target }) => (target.validity.valid ? go(target.value) : setTyped(target.value))}
          onBlur={() => setTyped(undefined)}
        />
        {day && (
          <>
            <Button look="quiet" aria-label="The day after" onPress={() => go(dayAfter(day, 1))}>
              <ChevronRight />
            </Button>
            <Button onPress={() => go(today())}>Back to today</Button>
          </>
        )}
      </span>
    </section>
  );
}
