import { InconsistentError, PrunedError, RefusalError } from '../../provider-error';
import {
  INCONCLUSIVE,
  type LookUpResult,
  type TransactionQuery,
} from '../../transactions/transaction-reader';
import type { SolanaNode } from '../node/solana-node';
import { BlockSearch, type Search } from './block-search';
import { Blockhashes, recentBlockhashes } from './blockhashes';
import { Expiries } from './expiries';
import { Nonces, unusedAmong } from './nonces';
import { ABSENT, minedIn, WAITING } from './results';

type Results = Map<TransactionQuery, LookUpResult>;

/** Decides what became of transactions that one node's index lacks: by their durable nonces, or else by their deadlines. */
export class Absences {
  readonly nonces: Nonces;
  private readonly expiries: Expiries;

  constructor(private readonly node: SolanaNode) {
    const blockhashes = new Blockhashes(node);
    this.nonces = new Nonces(node, blockhashes);
    this.expiries = new Expiries(node, blockhashes);
  }

  async decide(queries: TransactionQuery[], search: Search): Promise<Results> {
    const results: Results = new Map(queries.map((query) => [query, ABSENT]));
    const ordinary = queries.filter(({ inputs }) => !inputs?.length);
    await this.decideOrdinary(ordinary, search, results);
    await this.decideDurable(queries, search, results);
    return results;
  }

  private async decideOrdinary(queries: TransactionQuery[], search: Search, results: Results): Promise<void> {
    const { node, expiries } = this;
    const hasHashes = queries.some(({ expiresAfter }) => expiresAfter);
    const recent = hasHashes ? await recentBlockhashes(node, search.call) : new Set<string>();
    const open: TransactionQuery[] = [];
    for (const query of queries) {
      if (recent.has(query.expiresAfter ?? '')) results.set(query, WAITING);
      else if (query.expiresAfter || typeof query.deadline === 'number') open.push(query);
    }
    if (open.length === 0) return;
    const { blockHeight, ...header } = await node.header(search.finalSlot, search.call);
    if (typeof blockHeight !== 'number') return;

    const blocks = new BlockSearch(node, new Set(open.map(({ txHash }) => txHash)), search);
    const survey = { search, blocks, final: { ...header, blockHeight } };
    for (const query of open) {
      const { txHash, expiresAfter, deadline } = query;
      const result = expiresAfter
        ? expiries.byBlockhash(query, expiresAfter, survey)
        : expiries.byDeadline(txHash, Number(deadline), survey);
      results.set(query, await result.catch(withoutProof));
    }
  }

  private async decideDurable(queries: TransactionQuery[], search: Search, results: Results): Promise<void> {
    const { finalSlot, call } = search;
    const inputs = queries.flatMap((query) => query.inputs ?? []);
    const unused = await unusedAmong(this.node, inputs, 'finalized', call);
    // A sender may have read a value that is not final yet.
    const others = inputs.filter((input) => !unused.has(input));
    const coming = await unusedAmong(this.node, others, 'processed', call);

    for (const query of queries) {
      const [input] = query.inputs ?? [];
      if (input === undefined || coming.has(input)) continue;
      const slot = unused.get(input);
      if (slot !== undefined) results.set(query, { ...ABSENT, searchedTo: Math.min(slot, finalSlot) });
      else results.set(query, await this.byUserOf(input, query, search).catch(withoutProof));
    }
  }

  private async byUserOf(
    input: string,
    { txHash, sinceHeight }: TransactionQuery,
    search: Search,
  ): Promise<LookUpResult> {
    const user = await this.nonces.userOf(input, sinceHeight ?? search.finalSlot, search);
    if (!user) return search.readsLeft > 0 ? ABSENT : WAITING;
    if (user.signature === txHash) return minedIn(user.slot);
    return { kind: 'displaced', by: user.signature, block: { height: user.slot, hash: null }, final: true };
  }
}

/** What a node cannot show of one transaction must not hold up the others. */
function withoutProof(error: unknown): LookUpResult {
  if (error instanceof PrunedError) return ABSENT;
  if (error instanceof InconsistentError || error instanceof RefusalError) return INCONCLUSIVE;
  throw error;
}
