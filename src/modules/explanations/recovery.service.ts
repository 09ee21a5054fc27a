import { Injectable } from '@nestjs/common';
import {
  type Caller,
  cannotLookUp,
  type Chain,
  ConflictError,
  cursorsOf,
  enabledAssets,
  InvalidInputError,
  isReadable,
  isSamePlacement,
  providerUnavailable,
  type PurposeOf,
  requireEnabled,
  toBlockRef,
  UnavailableError,
} from '../../domain';
import { Database } from '../../platform/database';
import {
  Adapters,
  type Call,
  ChainFamilies,
  type Inspection,
  type MinedInspection,
  ProviderError,
} from '../../providers';
import { AddressBook } from '../accounts';
import { AuditLog } from '../audit';
import { ChainsService } from '../chains';
import {
  Inspections,
  type CheckResults,
  LateAnnouncements,
  Ledger,
  Matcher,
  StaleReadError,
  Verifier,
} from '../ledger';
import type { RecoverDto } from './api/explanations.dto';
import type { Explanation } from './explanation';
import { ExplanationsService } from './explanations.service';

interface Verified {
  shown: MinedInspection;
  purpose: PurposeOf<'recovery'>;
  results: CheckResults;
}

/** Stores and announces one transaction's transfers at one address, through the same checks as any others. */
@Injectable()
export class RecoveryService {
  constructor(
    private readonly db: Database,
    private readonly addressBook: AddressBook,
    private readonly chains: ChainsService,
    private readonly families: ChainFamilies,
    private readonly adapters: Adapters,
    private readonly inspections: Inspections,
    private readonly matcher: Matcher,
    private readonly verifier: Verifier,
    private readonly ledger: Ledger,
    private readonly announcements: LateAnnouncements,
    private readonly explanations: ExplanationsService,
    private readonly audit: AuditLog,
  ) {}

  async recover(
    caller: Caller,
    hash: string,
    { chainId, addressId, blockHeight }: RecoverDto,
  ): Promise<Explanation> {
    const chain = requireEnabled(await this.chains.get(chainId), chainId);
    const inspect = this.adapters.ifFollowed(chainId)?.inspect;
    if (!inspect) throw cannotLookUp(chain);
    if (!isReadable(chain)) throw new ConflictError('chain_halted', `${chainId} is halted. Resume it first.`);
    const txHash = this.families.of(chain.config).parseTxHash(hash);

    const heights = await this.inspections.likelyHeights(chain, txHash, blockHeight);
    const verified = await this.inspections.run(chainId, (call) =>
      inspect(txHash, enabledAssets(chain), call, heights).then((shown) =>
        this.verify(chain, shown, addressId ?? undefined, call),
      ),
    );
    if (verified instanceof ProviderError) throw providerUnavailable(verified.message);
    const { shown, purpose, results } = verified;
    const storedAll = await this.ledger
      .commit({ lease: null, chain }, async (writer) => {
        const outcomes = await writer.ingestPast(shown.entries, results, purpose);
        const announced = await this.announcements.announceTransaction(writer, purpose.addressId, shown);
        const stored = outcomes.flatMap((outcome) =>
          outcome && outcome.result !== 'NO_CHANGE' ? outcome.transferId : [],
        );
        await this.audit.record(writer.tx, caller, {
          action: 'transaction.recover',
          targetId: shown.txHash,
          after: {
            chainId,
            addressId: purpose.addressId,
            transferIds: [...new Set([...stored, ...announced])],
          },
        });
        return !outcomes.includes(null);
      })
      .catch((error: unknown) => {
        throw error instanceof StaleReadError
          ? new UnavailableError('chain_changed', `${error.message} Try again.`, 1)
          : error;
      });

    if (storedAll) return this.explanations.describe(chain, txHash, shown);
    throw new ConflictError(
      'not_borne_out',
      'Some of its transfers could not be verified at a second endpoint, and were not stored. For coins that a contract sent, add another archive node.',
    );
  }

  private async verify(
    chain: Chain,
    shown: Inspection,
    addressId: string | undefined,
    call: Call,
  ): Promise<Verified> {
    const assets = enabledAssets(chain);
    if (shown.state === 'UNKNOWN' && shown.caveat)
      throw new ConflictError(
        'nothing_to_recover',
        `On ${chain.id} this transaction was not found. ${shown.caveat}`,
      );
    if (shown.state !== 'MINED')
      throw new ConflictError(
        'nothing_to_recover',
        `On ${chain.id} this transaction is ${shown.state}, and so has moved nothing.`,
      );
    await this.requireFinal(chain, shown, call);

    const purpose = {
      kind: 'recovery',
      addressId: await this.chooseAddress(chain, shown, addressId),
      txHash: shown.txHash,
    } as const;
    const { blockHeight, entries } = shown;
    const anchor = toBlockRef(cursorsOf(chain).confirmed);
    const page = { purpose, from: blockHeight, to: blockHeight, entries, assets, anchor };
    return { shown, purpose, results: await this.verifier.ofPage(chain, page, call) };
  }

  /** An endpoint may show a receipt from a fork that the chain has left. */
  private async requireFinal(
    chain: Chain,
    { blockHeight, blockHash }: MinedInspection,
    call: Call,
  ): Promise<void> {
    const { confirmed } = cursorsOf(chain);
    const anchor = toBlockRef(confirmed);
    const notFinal = new ConflictError(
      'transaction_not_final',
      `Its block, ${blockHeight}, is not confirmed. Try again later.`,
    );
    if (blockHeight > confirmed.height) throw notFinal;
    const { forks } = this.adapters.followed(chain.id);
    if (!forks) return;
    const blocks = anchor && (await forks.blocksAt([blockHeight], anchor, call));
    if (blocks?.[0]?.hash !== blockHash) throw notFinal;
  }

  private async chooseAddress(
    chain: Chain,
    shown: MinedInspection,
    wanted: string | undefined,
  ): Promise<string> {
    const { matches, otherRows } = await this.matcher.match(chain, shown.txHash, shown.entries);
    const ids = new Set(
      matches.flatMap(({ owner, row }) => (owner?.active ? (row?.addressId ?? owner.id) : [])),
    );
    // A stored coin transfer is missing from `shown` once no node can trace its block.
    for (const row of otherRows) {
      const isLive = row.status !== 'REVERTED' && isSamePlacement(row, shown);
      if (isLive && (await this.addressBook.find(this.db, row.addressId))?.active) ids.add(row.addressId);
    }
    const [only, another] = wanted === undefined ? ids : [wanted].filter((id) => ids.has(id));
    if (another)
      throw InvalidInputError.at(
        'addressId',
        `is required, since the transaction touches ${ids.size} registered addresses`,
      );
    if (only) return only;
    throw new ConflictError(
      'nothing_to_recover',
      `It moved no listed asset at ${wanted === undefined ? 'an active address' : 'that address, or the address is disabled'}.`,
    );
  }
}
