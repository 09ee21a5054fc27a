import fc from 'fast-check';
import { attemptsAfterFailure, type Backoffs, decideAfterTurn, TurnReport } from '../worker/after-turn';
import { AccountPass, freshMemory, type PassAddress } from './account-pass';
import { canaryCount, chooseCanaries } from './canaries';

const POLICY = { maxAttempts: 5, baseDelayMs: 30_000, maxDelayMs: 900_000 };

function row(seq: number, more: Partial<PassAddress> = {}): PassAddress {
  return {
    seq,
    chainId: 'a',
    status: 'PENDING',
    attempts: 0,
    nextAttemptAt: null,
    lastError: null,
    failedBefore: false,
    progressed: false,
    ...more,
  };
}

function passOver(rows: PassAddress[], memory = freshMemory()): AccountPass {
  return new AccountPass(rows, memory, POLICY, () => 0);
}

function order(pass: AccountPass, spentAtEachStep: number[]): (number | undefined)[] {
  return spentAtEachStep.map((spent) => pass.next(spent)?.seq);
}

describe('the order of a pass', () => {
  const waiting = { status: 'WAITING' } as const;

  it.each([
    ['takes due retries first', [0, 0, 0, 0], [2, 4, 1, 3]],
    ['gives retries only half while others are untried', [0, 0.5, 0.6, 0.7], [2, 1, 3, 4]],
    ['stops when the budget is spent', [0, 0.5, 1], [2, 1, undefined]],
    ['gives untried addresses their half after a retry that overran', [0, 3, 3.4, 3.5], [2, 1, 3, undefined]],
  ])('%s', (_name, spent, expected) => {
    expect(order(passOver([row(1), row(2, waiting), row(3), row(4, waiting)]), spent)).toEqual(expected);
  });

  it("takes an outage's addresses before due retries", () => {
    const memory = { chains: { a: { streak: [], failedInOutage: [3] } }, alwaysAskCanaries: false };
    expect(order(passOver([row(1), row(2, waiting), row(3)], memory), [0, 0, 0])).toEqual([3, 2, 1]);
  });

  it('goes on with other chains when one is closed', () => {
    const pass = passOver([row(1), row(2, { chainId: 'b' }), row(3)]);
    pass.close('a');
    expect(order(pass, [0, 0])).toEqual([2, undefined]);
  });
});

describe('blame for a retryable failure', () => {
  it.each([
    ['the first charges one attempt', {}, { status: 'WAITING', attempts: 1, nextAttemptAt: 30_000 }],
    ['the wait doubles', { attempts: 2 }, { status: 'WAITING', attempts: 3, nextAttemptAt: 120_000 }],
    ['the last fails the address', { attempts: 4 }, { status: 'FAILED', lastError: 'failed 5 times: 503' }],
    [
      'a try that brought pages is not counted',
      { attempts: 4, progressed: true },
      { status: 'WAITING', attempts: 4, progressed: false },
    ],
  ])('%s', (_name, before, after) => {
    const pass = passOver([]);
    expect(pass.onRetryableFailure(row(1, before), '503', 0)).toBe('own');
    expect(pass.unsaved()).toMatchObject([after]);
  });

  // A number is that address failing on chain a, b the same on chain b, ! one that has failed before, and + a page.
  it.each([
    ['1 2 3', 'outage'],
    ['1 2 1 2 1', 'own'],
    ['1 2 + 3', 'own'],
    ['1 2 3b', 'own'],
    ['1 2 +b 3', 'outage'],
    ['1! 2! 3', 'outage'],
    ['1! 2! 3!', 'ask_canaries'],
    ['1 2 1 2 3!', 'ask_canaries'],
  ])('%s ends as %s', (script, expected) => {
    const pass = passOver([]);
    const blames = script.split(' ').map((step) => {
      const address = row(parseInt(step) || 99, {
        chainId: step.includes('b') ? 'b' : 'a',
        failedBefore: step.includes('!'),
      });
      if (!step.includes('+')) return pass.onRetryableFailure(address, '503', 0);
      pass.onPage(address);
      return 'page';
    });
    expect(blames.at(-1)).toBe(expected);
  });

  it('is given back by an outage, also across states and to an address that it had failed', () => {
    const memory = freshMemory();
    passOver([], memory).onRetryableFailure(row(1, { attempts: 4 }), '503', 0);
    const later = passOver([], JSON.parse(JSON.stringify(memory)));
    later.onRetryableFailure(row(2), '503', 0);
    later.onRetryableFailure(row(3), '503', 0);
    expect(
      later
        .unsaved()
        .map(({ seq, status, attempts }) => [seq, status, attempts])
        .sort(),
    ).toEqual([
      [1, 'PENDING', 4],
      [2, 'PENDING', 0],
      [3, 'PENDING', 0],
    ]);
  });

  it('goes to canaries at once after one has answered', () => {
    const pass = passOver([]);
    expect(pass.onCanaries(row(9), '503', 0, true)).toBe('own');
    expect([1, 2, 3].map((seq) => pass.onRetryableFailure(row(seq), '503', 0))).toEqual([
      'own',
      'own',
      'ask_canaries',
    ]);
  });
});

describe('canaries', () => {
  it.each([
    [[], [1, 2, 3, 4, 5, 6, 7], [1, 4, 7]],
    [[9], [1, 2, 3, 4, 5], [9, 1, 5]],
    [[7, 8, 9], [1], [7, 8, 9]],
    [[], [], []],
  ])('of synced %j and unfinished %j are %j', (synced, unfinished, expected) => {
    expect(chooseCanaries(synced, unfinished, 3)).toEqual(expected);
  });
});

/** A whole run, turn after turn, with fetches that take no time. */
function simulateRun(size: number, turnPages: number, fails: (seq: number, now: number) => boolean) {
  const rows = Array.from({ length: size }, (_, seq) => row(seq));
  const run = { failureAttempts: 0, progressed: false, requested: false, backoffs: {} as Backoffs };
  const memory = freshMemory();
  const seqsIn = (...statuses: string[]) =>
    rows.filter(({ status }) => statuses.includes(status)).map(({ seq }) => seq);

  for (let now = 0, states = 0; states < 20_000; states++) {
    const due = rows.filter(
      (each) => each.status === 'PENDING' || (each.status === 'WAITING' && each.nextAttemptAt! <= now),
    );
    const pass = passOver(structuredClone(due), memory);
    const report = new TurnReport();
    for (let pages = 0, address; (address = pass.next(pages++ / turnPages));) {
      if (fails(address.seq, now)) {
        let blame = pass.onRetryableFailure(address, '503', now);
        if (blame === 'ask_canaries') {
          const unfinished = seqsIn('PENDING', 'WAITING').filter(
            (seq) => !pass.failingAddresses('a').includes(seq),
          );
          const canaries = chooseCanaries(
            seqsIn('SYNCED'),
            unfinished,
            canaryCount(attemptsAfterFailure(run) >= POLICY.maxAttempts),
          );
          blame = pass.onCanaries(
            address,
            '503',
            now,
            canaries.some((seq) => !fails(seq, now)),
          );
        }
        if (blame === 'outage') report.failures.push({ message: 'outage', chainId: 'a' });
      } else {
        pass.onPage(address);
        pass.settle(address, 'SYNCED', null);
        run.progressed = true;
      }
      for (const changed of pass.unsaved()) rows[changed.seq] = { ...changed };
      pass.markSaved();
    }

    const retries = rows.flatMap((each) => (each.status === 'WAITING' ? each.nextAttemptAt! : []));
    const backlog = [
      {
        chainId: 'a',
        pending: seqsIn('PENDING').length > 0,
        earliestRetryAt: retries.length > 0 ? Math.min(...retries) : null,
        pausedUntil: null,
      },
    ];
    const next = decideAfterTurn({ ...run, backlog }, report, POLICY, now, 0);
    if (next.kind !== 'requeue') return { rows, ...next };
    Object.assign(run, {
      failureAttempts: next.failureAttempts,
      backoffs: next.backoffs,
      progressed: run.progressed && report.failures.length === 0,
    });
    now = next.at;
  }
  throw new Error('The run never ended.');
}

describe('a whole run', () => {
  const stretches = fc.array(fc.tuple(fc.boolean(), fc.integer({ min: 1, max: 20 })), {
    minLength: 1,
    maxLength: 5,
  });
  const accounts = stretches.map((each) =>
    each.flatMap(([isStubborn, length]) => Array<boolean>(length).fill(isStubborn)),
  );
  const budgets = fc.constantFrom(1, 2, 7, 1000);

  it('starves no healthy address, wherever the isRepeat ones sit', () => {
    fc.assert(
      fc.property(accounts, budgets, (isRepeat, turnPages) => {
        const { rows } = simulateRun(isRepeat.length, turnPages, (seq) => isRepeat[seq]!);
        expect(rows.filter(({ seq, status }) => !isRepeat[seq] && status !== 'SYNCED')).toEqual([]);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  it('fails no address for an outage that passes', () => {
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 60 }),
        budgets,
        fc.integer({ min: 1, max: 400_000 }),
        (size, turnPages, outageMs) => {
          const { kind, rows } = simulateRun(size, turnPages, (_seq, now) => now < outageMs);
          expect([kind, ...new Set(rows.map(({ status }) => status))]).toEqual(['complete', 'SYNCED']);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });

  it('ends in five failed states, with no address charged, for an outage that does not', () => {
    fc.assert(
      fc.property(fc.integer({ min: 3, max: 60 }), fc.constantFrom(7, 1000), (size, turnPages) => {
        const { kind, failureAttempts, rows } = simulateRun(size, turnPages, () => true);
        expect([kind, failureAttempts, ...new Set(rows.map(({ attempts }) => attempts))]).toEqual([
          'fail',
          5,
          0,
        ]);
      }),
      { seed: 1 },
    );
  });
});
