/** What Claude knew, and learned, at a small invented company. `day` counts days before today. */

export interface NearbyChanges {
  readonly day: number;
  readonly time: `${number}:${number}`;
}

/** A Cowork task that adds a line to the shared memory, or rewords the one that holds `replaces`. */
export interface Lesson extends NearbyChanges {
  readonly task: string;
  readonly line: string;
  readonly replaces?: string;
}

/** A note in a project's memory folder. The first of its name also gets a line in the index. */
export interface Note extends NearbyChanges {
  readonly project: string;
  readonly title: string;
  readonly text: string;
}

export const FIRST_DAY: NearbyChanges = { day: 27, time: '08:40' };
export const SCHEDULED_TASK: NearbyChanges & { readonly title: string } = {
  day: 5,
  time: '08:00',
  title: 'Morning cash report',
};

export const SHARED_MEMORY = `# How the finance team works

- Our financial year ends on 31 March.
- Report amounts in euros, with two decimals.
- Supplier invoices are paid within 30 days.
- Keep summaries to one page, with the figures first.
`;

export const USER_INSTRUCTIONS = `# Preferences

- Run the tests before saying that something works.
- Keep commits small, and explain why in the body.
`;

export const CODE_PROJECTS: Readonly<Record<string, string>> = {
  'billing-api':
    '# billing-api\n\nIssues invoices and credit notes.\n\n- Test with `pnpm test`.\n- Money is whole cents.\n',
  storefront: '# storefront\n\nThe public shop.\n\n- Start it with `pnpm dev`.\n- Every page works without scripts.\n',
  'ledger-export': '# ledger-export\n\nSends each day’s bookings to the accountant.\n\n- Test with `pytest`.\n',
};

export const COWORK_PROJECTS: Readonly<Record<string, string>> = {
  'Month-end close': 'Follow the close checklist in order, and flag anything that does not reconcile.',
  'Annual audit': 'Answer the auditors from source documents only, and name the document each time.',
};

export const LESSONS: readonly Lesson[] = [
  { day: 25, time: '10:12', task: 'Chase overdue invoices', line: 'Send a first reminder 7 days after the due date.' },
  { day: 21, time: '15:31', task: 'Review travel expenses', line: 'Expenses over €250 need a second approval.' },
  { day: 16, time: '11:05', task: 'Reconcile card payouts', line: 'Book card fees to account 6855, apart from sales.' },
  {
    day: 11,
    time: '14:48',
    task: 'Renegotiate supplier terms',
    replaces: 'within 30 days',
    line: 'Supplier invoices are paid within 45 days, on Thursdays.',
  },
  { day: 6, time: '09:26', task: 'Prepare the board pack', line: 'Compare each month with the budget, not last year.' },
  { day: 1, time: '16:20', task: 'Draft the VAT return', line: 'Sales to EU businesses are reverse-charged.' },
];

/** Before Stillkept is installed, one session writes over what another has learned. */
export const YESTERDAY = {
  project: 'storefront',
  began: { day: 3, time: '09:30' },
  learned: {
    day: 1,
    time: '14:05',
    lines: [
      'Prices on the page always include VAT.',
      'Never cache the basket: it differs for every visitor.',
      'A sold-out product keeps its page, so that links to it still work.',
    ],
  },
  overwritten: { day: 1, time: '14:40', lines: ['Check the types with `pnpm tsc` before a commit.'] },
} as const;

/** Learned while the demo runs, and then lost. */
export const TODAY = {
  task: 'Update the price list',
  lines: [
    'Show net and gross prices side by side in every quote.',
    'Discounts over 10% need the controller’s approval.',
  ],
};

/** Learned in one task, whose copy never reached the shared memory. */
export const STRANDED: Lesson = {
  day: 14,
  time: '17:25',
  task: 'Check the payroll run',
  line: 'Payroll must reach the bank by noon on the 25th.',
};

/** Two Claude Code sessions read the same instructions, and each adds to what it read. */
export const PARALLEL = {
  project: 'billing-api',
  first: ['A sent invoice is never edited: issue a credit note instead.', 'Seed test customers with `pnpm seed`.'],
  second: 'Lint with `pnpm lint` before every push.',
};

/** An index that a long session fills past the 200 lines that load, so that its newest lessons are cut off. */
export const OVERGROWN = {
  project: 'ledger-export',
  filler: Array.from({ length: 198 }, (_, i) => `Shop category ${i + 1} is booked to account ${4000 + i}.`),
  cutOff: [
    'Never export a day twice: the accountant’s system does not notice duplicates.',
    'Gift cards are a liability until they are spent.',
    'The export runs at 02:00, after the payouts have arrived.',
  ],
};

function notesOf(project: string, notes: readonly [number, NearbyChanges['time'], string, string][]): Note[] {
  return notes.map(([day, time, title, text]) => ({ project, day, time, title, text }));
}

export const NOTES: readonly Note[] = [
  ...notesOf('billing-api', [
    [26, '09:47', 'Invoice numbers', 'Numbers have no gaps: take one only inside the transaction that saves it.'],
    [22, '13:15', 'Rounding', 'Round VAT once for each rate, never for each line.'],
    [18, '17:02', 'Webhooks', 'The payment provider sends events twice, so handlers must be safe to repeat.'],
    [13, '10:38', 'Rounding', 'Credit notes round the same way as the invoice that they correct.'],
    [8, '16:11', 'Migrations', 'Add a column in one release and start to require it in the next.'],
    [4, '11:54', 'Webhooks', 'A refund can arrive before its payment. Park it and try again.'],
    [1, '10:09', 'Releases', 'Nothing ships in the last two working days of a month.'],
  ]),
  ...notesOf('storefront', [
    [20, '14:22', 'Product images', 'Images are resized at build time; commit the original only.'],
    [14, '09:58', 'Checkout tests', 'They need the payment sandbox, which resets every night.'],
    [8, '11:30', 'Translations', 'German labels run a third longer, so check buttons at phone width.'],
    [2, '15:44', 'Checkout tests', 'Wait for the order number to appear, not for the redirect.'],
  ]),
  ...notesOf('ledger-export', [
    [18, '10:20', 'File format', 'The accountant’s system wants semicolons and decimal commas.'],
    [7, '13:41', 'Time zones', 'A booking belongs to the day in Berlin, not the day in UTC.'],
  ]),
  ...notesOf('Month-end close', [
    [23, '16:35', 'Accruals', 'Accrue the warehouse rent: its invoice always comes late.'],
    [22, '09:14', 'Bank reconciliation', 'Match the dollar account at the closing rate of the last day.'],
    [4, '14:07', 'Accruals', 'Spread yearly software licences over twelve months.'],
  ]),
  ...notesOf('Annual audit', [
    [12, '11:49', 'Samples', 'The auditors want every invoice over €10,000, with its delivery note.'],
    [1, '13:28', 'Stock count', 'The count is on the last Saturday of March, with an auditor present.'],
  ]),
];

/** Stretches in which Stillkept was not running. */
export const TIME_OFF: readonly { readonly from: NearbyChanges; readonly to: NearbyChanges }[] = [
  { from: { day: 11, time: '18:30' }, to: { day: 8, time: '08:15' } },
  { from: { day: 2, time: '19:10' }, to: { day: 1, time: '07:50' } },
];
