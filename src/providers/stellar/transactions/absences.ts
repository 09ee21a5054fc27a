import { xdr } from '@stellar/stellar-base';
import { LRUCache } from 'lru-cache';
import type { Call } from '../../call';
import {
  InconsistentError,
  ProviderTimeoutError,
  PrunedError,
  RefusalError,
  unless,
} from '../../provider-error';
import { mapConcurrently } from '../../reading/map-concurrently';
import {
  INCONCLUSIVE,
  type LookUpResult,
  type TransactionQuery,
} from '../../transactions/transaction-reader';
import { accountKey, type LedgerEntry, ledgerEntries } from '../ledger-entries';
import type { StellarNode } from '../stellar-node';
import { hasPassed, parseSequenceNumber } from './envelope';
import { type SentByAccount, SequenceSearch } from './sequence-search';
import { decoded } from './stellar-execution';

const ABSENT = { kind: 'absent', sent: null } as const;
const SEARCHES_AT_ONCE = 4;
/** A watch outlasts its term for a deadline, but no longer than this. */
const LONGEST_WAIT_MS = 24 * 60 * 60_000;
/** What keeps one search from ending must not delay the other watches. */
const UNCLEAR = [InconsistentError, ProviderTimeoutError, PrunedError, RefusalError];

/** A transaction that a node did not find, and the ledgers that the node had then. */
export interface Missing {
  query: TransactionQuery;
  /** Its account and sequence number. */
  input: string;
  oldestLedger: number;
  latest: { height: number; timeMs: number };
}

/** Tells by their sequence numbers what has become of transactions that one node does not find. */
export class Absences {
  /** By input. A search that finds nothing is costly, and would find nothing at the next look-up either. */
  private readonly searches = new LRUCache<string, { user: SentByAccount | null }>({
    max: 1000,
    ttl: 3_600_000,
  });

  constructor(private readonly node: StellarNode) {}

  async decide(missing: Missing[], call: Call): Promise<LookUpResult[]> {
    const keys = missing.map(({ input }) => accountKey(parseSequenceNumber(input).account));
    const entries = await unless([RefusalError], ledgerEntries(this.node, [...new Set(keys)], call));
    const accounts = missing.map((each, index) => ({ each, entry: entries?.get(keys[index] as string) }));
    return mapConcurrently(accounts, SEARCHES_AT_ONCE, async ({ each, entry }) => {
      return (await unless(UNCLEAR, this.decideOne(each, entry, call))) ?? INCONCLUSIVE;
    });
  }

  private async decideOne(
    missing: Missing,
    entry: LedgerEntry | undefined,
    call: Call,
  ): Promise<LookUpResult> {
    const { query, input, oldestLedger } = missing;
    const wanted = parseSequenceNumber(input);
    const last = decoded(() =>
      xdr.LedgerEntryData.fromXDR(entry?.xdr ?? '', 'base64')
        .account()
        .seqNum()
        .toBigInt(),
    );
    // An account that is gone may have sent the transaction before it was merged.
    if (entry && last !== undefined && last < wanted.sequence) return whileUnused(missing, entry.height);
    if (!entry) return ABSENT;

    const search = this.searches.get(input) ?? {
      user: await new SequenceSearch(this.node, wanted, call).within(
        oldestLedger,
        entry.height,
        query.sinceHeight ?? entry.height,
      ),
    };
    if (!this.searches.has(input)) this.searches.set(input, search);
    const { user } = search;
    // The number may have gone to this very transaction, in a ledger that the node no longer has.
    if (!user) return ABSENT;
    // The transaction itself was mined a moment ago.
    if ([user.txHash, user.envelope.inner.hash().toString('hex')].includes(query.txHash)) return INCONCLUSIVE;
    return { kind: 'displaced', by: user.txHash, block: { height: user.ledger, hash: null }, final: true };
  }
}

/** A number that is unused at `height` proves that no ledger up to it has the transaction, under any hash. */
function whileUnused({ query, latest }: Missing, height: number): LookUpResult {
  const { deadline = null, startedAtMs = -Infinity } = query;
  const absent = { ...ABSENT, searchedTo: height };
  if (deadline === null) return absent;
  if (hasPassed(deadline, latest) && height >= latest.height) return { ...absent, isDead: true };
  return { ...absent, isWaiting: Date.now() < startedAtMs + LONGEST_WAIT_MS };
}
