// A Vitest reporter that writes each result down at once, so that a run which stalls has still told how far it came.
import fs from 'node:fs';

function record(entry) {
  fs.appendFileSync(process.env.TEST_JOURNAL, `${JSON.stringify(entry)}\n`);
}

/** The stack of a time-out does not hold its message. */
function describeOne({ message, stack = '', diff }) {
  const ownFrames = stack.split('\n').filter((line) => /^\s+at /.test(line) && !/node_modules|node:/.test(line));
  return [message, ...ownFrames, diff].filter(Boolean).join('\n');
}

function describe(errors = []) {
  return errors.map(describeOne).join('\n');
}

export default class JournalReporter {
  onTestModuleQueued(module) {
    record({ event: 'started', file: module.relativeModuleId });
  }

  onTestCaseResult(test) {
    const { state, note, errors } = test.result();
    record({ event: state, file: test.module.relativeModuleId, name: test.fullName, note, error: describe(errors) });
  }

  onTestModuleEnd(module) {
    const file = module.relativeModuleId;
    const errors = [module, ...module.children.allSuites()].flatMap((suite) => suite.errors());
    if (errors.length > 0) record({ event: 'failed', file, name: 'outside a test', error: describe(errors) });
    record({ event: 'ended', file });
  }

  onTestRunEnd(_modules, unhandledErrors) {
    if (unhandledErrors.length > 0) record({ event: 'unhandled', error: describe(unhandledErrors) });
  }
}
