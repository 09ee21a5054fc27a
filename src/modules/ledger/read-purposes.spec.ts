import { observation, PLANNED_CHAIN } from '../../../test/support/observations';
import { type CommitPurpose, type Entry, isFollowing, isLastRead } from '../../domain';
import type { Owner } from '../accounts';
import { flagsOf, isAnnounced } from './announcing/announcement-rule';
import { observeEntries } from './ingestion/observation';
import { Owners } from './ingestion/owners';
import type { LiveRow } from './store/ingestion.repository';
import { CheckResults } from './verification/check-results';
import { FinalPlan } from './verification/final-plan';
import { PageChecks } from './verification/page-checks';

const decoded = {} as any;
const keepEntry = () => true;
const PURPOSES: CommitPurpose[] = [
  { kind: 'head', decoded },
  { kind: 'confirming', decoded },
  { kind: 'rescan' },
  { kind: 'catch-up', keepEntry },
  { kind: 'held' },
  { kind: 'healing', endpoint: 1, keepEntry },
  { kind: 'recovery', addressId: 'a', txHash: 'h' },
];
const ALL = PURPOSES.map(({ kind }) => kind);
const allBut = (...kinds: string[]) => ALL.filter((kind) => !kinds.includes(kind));
const kindsWhere = (test: (purpose: CommitPurpose) => boolean) =>
  PURPOSES.filter(test).map(({ kind }) => kind);

const DEPOSIT = observation({ blockHash: 'A', blockTimeMs: 1 });
const ITS_BLOCK = [{ fromBlock: 10, toBlock: 10 }];
const CHAIN = {
  ...PLANNED_CHAIN,
  config: { ...PLANNED_CHAIN.config, rpc: ['one', 'two'] },
  upgradeHeight: 10,
  dialectsHeight: 10,
};

describe('which reads', () => {
  it('must prove an empty answer: all but that at the head', () => {
    expect(kindsWhere(isLastRead)).toEqual(allBut('head'));
    expect([true, false].map((isFinal) => isLastRead({ kind: 'inspection', isFinal }))).toEqual([
      true,
      false,
    ]);
  });

  it("keep blocks and use the kept ones: the follower's", () => {
    expect(kindsWhere(isFollowing)).toEqual(['head', 'confirming']);
  });
});

describe('which reads of final pages check a stored transfer again', () => {
  const CONFIRMED = {
    ...DEPOSIT,
    id: 't',
    assetId: 1,
    amount: '100',
    status: 'CONFIRMED',
    verifiedBy: 2,
    readBy: null,
    isActive: true,
  };

  it.each<[string, Partial<LiveRow>, Entry[], string[]]>([
    ['that is still SEEN', { status: 'SEEN' }, [DEPOSIT], ['confirming']],
    ['that the page lacks', {}, [], ['confirming', 'rescan', 'healing']],
    ['that the page lacks because its address is disabled', { isActive: false }, [], []],
    ['that one endpoint alone has verified', { verifiedBy: 1 }, [DEPOSIT], ['rescan', 'healing']],
    ['that two endpoints have verified', {}, [DEPOSIT], []],
    ['that is historical', { historical: true }, [DEPOSIT], ['recovery']],
    ['that is below the minimum', { belowMinimum: true }, [DEPOSIT], ['recovery']],
    [
      'that is historical, in another transaction',
      { historical: true, txHash: 'x' },
      [{ ...DEPOSIT, txHash: 'x' }],
      [],
    ],
  ])('%s', (_name, row, entries, kinds) => {
    const checks = (purpose: CommitPurpose) => {
      if (purpose.kind === 'head' || purpose.kind === 'held') return false;
      const page = new PageChecks(CHAIN, {
        purpose,
        from: 10,
        to: 10,
        entries,
        assets: CHAIN.assets,
        anchor: null,
      });
      page.openAll(entries, [{ ...CONFIRMED, ...row } as LiveRow]);
      return page.results.rows.length > 0;
    };
    expect(kindsWhere(checks)).toEqual(kinds);
  });
});

interface Situation {
  entry?: Partial<Entry>;
  owner?: Partial<Owner>;
  blocks?: Parameters<typeof observeEntries>[4];
}

function observe(purpose: CommitPurpose, { entry, owner, blocks }: Situation) {
  const owners = new Owners([{ ...DEPOSIT.owner, ...owner }]);
  return observeEntries([{ ...DEPOSIT, ...entry }], owners, CHAIN, purpose, blocks);
}

describe('which reads store a deposit', () => {
  const memo = { type: 'id', value: '7' } as const;

  it.each<[string, Situation, string[]]>([
    ['at an active address', {}, ALL],
    ['at a disabled address', { owner: { active: false } }, []],
    ['at another address than the one that is recovered', { owner: { id: 'b' } }, allBut('recovery')],
    ['of an asset that its address does not watch', { owner: { assetIds: [2] } }, ['recovery']],
    ['with an unknown memo', { entry: { memo } }, ALL],
    [
      'with an unknown memo, while memos are awaited',
      { entry: { memo }, blocks: { awaitingMemos: ITS_BLOCK } },
      ['head', 'confirming'],
    ],
  ])('%s', (_name, situation, kinds) => {
    expect(kindsWhere((purpose) => observe(purpose, situation).length > 0)).toEqual(kinds);
  });

  it('that is no longer wanted: neither a catch-up nor healing', () => {
    expect(observe({ kind: 'catch-up', keepEntry: () => false }, {})).toEqual([]);
    expect(observe({ kind: 'healing', endpoint: 1, keepEntry: () => false }, {})).toEqual([]);
  });

  it('that only one of two endpoints can trace: all but healing and recovery', () => {
    const stores = (purpose: CommitPurpose) => {
      const plan = new FinalPlan(CHAIN, [], new CheckResults(), new Owners([]), purpose);
      return plan.applyAll([{ ...DEPOSIT, needsTrace: true }])[0] !== null;
    };
    expect(kindsWhere(stores)).toEqual(allBut('healing', 'recovery'));
  });
});

describe('which reads announce a deposit', () => {
  const owner = { predatesUpgrade: true };
  const entry = { asset: { ...DEPOSIT.asset, predatesUpgrade: true } };
  const coin = { asset: { ...DEPOSIT.asset, native: true }, counterparty: 'payer' };

  it.each<[string, Situation, string[]]>([
    ["at its address's fromBlock", { owner: { fromBlock: 10 } }, ALL],
    ["below its address's fromBlock", { owner: { fromBlock: 11 } }, []],
    ["below its asset's fromBlock", { entry: { asset: { ...DEPOSIT.asset, fromBlock: 11 } } }, []],
    ['from before its asset was added to its address', { owner: { assetFromBlocks: { 1: 11 } } }, []],
    ['below the minimum', { entry: { asset: { ...DEPOSIT.asset, minAmount: '1' } } }, []],
    ['in a dismissed block', { blocks: { dismissed: ITS_BLOCK } }, allBut('healing')],
    ['that was missed before an upgrade', { owner, entry }, allBut('catch-up', 'held', 'healing')],
    [
      'of a coin that 0.2.0 may have passed over',
      { entry: { ...coin, needsTrace: true } },
      allBut('held', 'healing'),
    ],
    ["of a transaction's own value from before that upgrade", { entry: coin }, ALL],
    ['in the first block after an upgrade', { owner, entry: { ...entry, blockHeight: 11 } }, ALL],
    ['from before an upgrade, at an address that was registered since', { entry }, ALL],
    ['from before an upgrade, of an asset that was listed since', { owner }, ALL],
    [
      'from before an upgrade, of an asset that was added to its address',
      { entry, owner: { ...owner, assetFromBlocks: { 1: 5 } } },
      ALL,
    ],
  ])('%s', (_name, situation, kinds) => {
    const announces = (purpose: CommitPurpose) =>
      observe(purpose, situation).some((each) => isAnnounced(flagsOf(each, each.fromBlock)));
    expect(kindsWhere(announces)).toEqual(kinds);
  });
});
