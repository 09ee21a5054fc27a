import { Injectable } from '@nestjs/common';
import { type Chain, confirmationsAt, InvalidInputError } from '../../domain';
import { Database } from '../../platform/database';
import { Adapters, ChainFamilies, type Inspection, ProviderError } from '../../providers';
import { ChainsService } from '../chains';
import { Inspections } from '../ledger';
import type { ExplainQuery } from './api/explanations.dto';
import type { Explanation, TransactionState } from './explanation';
import { Movements } from './movements';

const MAX_MOVEMENTS = 1000;

const NOTES: Record<Exclude<TransactionState, 'UNAVAILABLE'>, string | null> = {
  UNKNOWN: 'No endpoint knows it: it was sent on another chain, was never sent, or is older than they keep.',
  PENDING: 'It has not been mined yet.',
  FAILED: 'It failed, and so moved nothing.',
  MINED: null,
};

/** Says what became of a transaction, and stores nothing. */
@Injectable()
export class ExplanationsService {
  constructor(
    private readonly db: Database,
    private readonly chains: ChainsService,
    private readonly families: ChainFamilies,
    private readonly adapters: Adapters,
    private readonly inspections: Inspections,
    private readonly movements: Movements,
  ) {}

  /**
   * Without a chain, asks every chain on which the hash could be. A chain that cannot look hashes up answers only if it
   * has stored this one.
   */
  async explain(hash: string, { chainId, blockHeight }: ExplainQuery): Promise<Explanation[]> {
    if (chainId !== undefined) {
      const chain = await this.chains.get(chainId);
      return [await this.onChain(chain, this.families.of(chain.config).parseTxHash(hash), blockHeight)];
    }
    if (blockHeight !== undefined) throw InvalidInputError.at('chainId', 'is required with blockHeight');
    const candidates = (await this.chains.list(this.db)).flatMap((chain) => this.spellingOn(chain, hash));
    if (candidates.length === 0)
      throw InvalidInputError.at('hash', 'is not a transaction hash of any configured chain');
    const explanations = await Promise.all(
      candidates.map(({ chain, txHash }) => this.onChain(chain, txHash)),
    );
    return explanations.filter(
      ({ chainId: id, state }) => state !== 'UNKNOWN' || this.adapters.ifFollowed(id),
    );
  }

  /** Explains what an endpoint has shown. `shown` is null where the chain cannot look transactions up. */
  async describe(
    chain: Chain,
    askedHash: string,
    shown: Inspection | ProviderError | null,
  ): Promise<Explanation> {
    const mined = shown && 'entries' in shown ? shown : undefined;
    const txHash = mined?.txHash ?? askedHash;
    const { movements, liveRows } = await this.movements.explain(
      chain,
      txHash,
      mined ? [...mined.entries, ...mined.ignored] : [],
    );
    const blockHeight = mined?.blockHeight ?? liveRows[0]?.blockHeight ?? null;
    const { state, note } = stateOf(shown, liveRows.length > 0);
    const caveat = shown instanceof ProviderError ? null : shown?.caveat;
    const omitted =
      movements.length > MAX_MOVEMENTS
        ? `Only the first ${MAX_MOVEMENTS} of ${movements.length} movements are shown.`
        : null;
    // The node may be ahead of the last poll.
    const confirmations =
      blockHeight === null || chain.headHeight === null
        ? null
        : Math.max(1, confirmationsAt(chain.headHeight, blockHeight));
    return {
      chainId: chain.id,
      txHash,
      state,
      blockHeight,
      confirmations,
      note: [note, caveat, omitted].filter(Boolean).join(' ') || null,
      movements: movements.slice(0, MAX_MOVEMENTS),
    };
  }

  private async onChain(chain: Chain, txHash: string, blockHeight?: number): Promise<Explanation> {
    const inspect = this.adapters.ifFollowed(chain.id)?.inspect;
    if (!inspect) return this.describe(chain, txHash, null);
    if (!chain.enabled)
      return this.describe(chain, txHash, new ProviderError('misconfigured', 'The chain is disabled.'));
    const heights = await this.inspections.likelyHeights(chain, txHash, blockHeight);
    return this.describe(
      chain,
      txHash,
      await this.inspections.run(chain.id, (call) => inspect(txHash, chain.assets, call, heights)),
    );
  }

  private spellingOn(chain: Chain, hash: string): { chain: Chain; txHash: string }[] {
    try {
      return [{ chain, txHash: this.families.of(chain.config).parseTxHash(hash) }];
    } catch (error) {
      if (error instanceof InvalidInputError) return [];
      throw error;
    }
  }
}

function stateOf(
  shown: Inspection | ProviderError | null,
  isStored: boolean,
): Pick<Explanation, 'state' | 'note'> {
  if (shown instanceof ProviderError)
    return { state: 'UNAVAILABLE', note: `${shown.message} Only stored transfers are shown.` };
  if (!shown)
    return {
      state: isStored ? 'MINED' : 'UNKNOWN',
      note: 'This chain cannot look transactions up, so only stored transfers are shown.',
    };
  if (isStored && shown.state === 'UNKNOWN')
    return { state: 'MINED', note: 'No endpoint knows it now, so only stored transfers are shown.' };
  return { state: shown.state, note: NOTES[shown.state] };
}
