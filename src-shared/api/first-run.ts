/** What the app knows of the system around it, for the first run and for Settings. */

export type LoginState = 'on' | 'off' | 'requires-approval';

/** Not every system tells. */
export type Availability = 'present' | 'missing' | 'unknown';

/** The ways in which Stillkept can reach the user. */
export interface Reach {
  readonly platform: string;
  readonly notifications: Availability;
  readonly tray: Availability;
  readonly login: LoginState;
  /** Start at login shows as ticked on the first-run screen, and is switched on when that is finished. */
  readonly isLoginProposed: boolean;
}

export interface FirstRun {
  /** The first-run screen has never been finished. */
  readonly isDue: boolean;
  /** macOS is about to ask for access to folders, and the user has not yet been told why. */
  readonly explainsFolders: boolean;
  readonly isScanning: boolean;
}

/** What the small window shows in place of a notification. Like one, it holds no memory text. */
export interface SmallAlert {
  readonly key: string;
  readonly title: string;
  readonly body: string;
  readonly button: string | null;
  readonly isAlert: boolean;
}

export const SMALL_ALERT_CHOICES = ['open', 'button', 'close'] as const;
export type SmallAlertChoice = (typeof SMALL_ALERT_CHOICES)[number];

/** The page draws the small window when its address ends in this. */
export const SMALL_WINDOW_HASH = '#small-alerts';
