import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import {
  type Caller,
  cannotLookUp,
  type Chain,
  found,
  InvalidInputError,
  requireEnabled,
  UnavailableError,
} from '../../domain';
import { Config } from '../../platform/config';
import { Database, type Transaction } from '../../platform/database';
import { Shutdown, withChildAbort } from '../../platform/jobs';
import { Adapters, ChainFamilies, type SignedTransaction, type TransactionReader } from '../../providers';
import { AuditLog, changedFields } from '../audit';
import { ChainsService } from '../chains';
import type { WatchRequestDto } from './api/watches.dto';
import { AttemptWatches } from './attempt-watches';
import { LookUpJob } from './look-ups/look-up.job';
import { paidOf } from './look-ups/paid';
import {
  believedSpends,
  furtherOnceReplaced,
  isReplacementProved,
  mayBeMined,
  provedSpends,
  spendsOf,
} from './outcome';
import { SoleAnswers } from './sole-answers';
import { RelativesRepository } from './store/relatives.repository';
import type { WatchEntity } from './store/watch.entity';
import { WatchesRepository, type WatchStart } from './store/watches.repository';
import { StoredBlocks } from './stored-blocks';
import { auditedFields, toWatch, type Watch } from './watch';
import { WatchStarter } from './watch-starter';
import type { WatchTerms } from './watch-state';
import { addTerms, besideSigned, parseTerms } from './watch-terms';

/** A request for a watch, in the stored spelling and without the signed bytes. */
export interface WatchRequest extends WatchStart {
  chain: Chain;
  terms: WatchTerms;
  signed: SignedTransaction | null;
}

/** Starts a watch for a caller, or adds to one. Reading may call a provider, so it comes before the transaction. */
@Injectable()
export class WatchRequests {
  constructor(
    private readonly db: Database,
    private readonly watches: WatchesRepository,
    private readonly relatives: RelativesRepository,
    private readonly starter: WatchStarter,
    private readonly attempts: AttemptWatches,
    private readonly answers: SoleAnswers,
    private readonly lookUps: LookUpJob,
    private readonly stored: StoredBlocks,
    private readonly chains: ChainsService,
    private readonly families: ChainFamilies,
    private readonly adapters: Adapters,
    private readonly audit: AuditLog,
    private readonly shutdown: Shutdown,
    private readonly config: Config,
  ) {}

  async read(body: WatchRequestDto): Promise<WatchRequest> {
    const { chainId, txHash: typedHash = null, rawTransaction = null } = body;
    const chain = requireEnabled(await this.chains.find(this.db, chainId), chainId);
    const reader = this.adapters.ifFollowed(chainId)?.transactions;
    if (!reader) throw cannotLookUp(chain);
    const family = this.families.of(chain.config);
    const givenHash = typedHash === null ? null : family.parseTxHash(typedHash);
    const terms = parseTerms(body, chain, family, reader);
    const signed = rawTransaction === null ? null : await this.readSigned(reader, rawTransaction, chain);
    const txHash = signed?.txHash ?? givenHash;
    if (txHash === null) throw InvalidInputError.at('txHash', 'is required without rawTransaction');
    if ((givenHash ?? txHash) !== txHash)
      throw InvalidInputError.at('txHash', 'is not that of rawTransaction');
    const blockHeight = (await this.stored.heightOf(chain, txHash)) ?? chain.headHeight;
    return { chain, txHash, blockHeight, signed, terms: signed ? besideSigned(terms, signed) : terms };
  }

  /** `withdrawals` is how many more of them the transaction now carries. */
  async store(
    tx: Transaction,
    caller: Caller,
    request: WatchRequest,
    withdrawals = 0,
  ): Promise<{ watch: Watch; isNew: boolean }> {
    const { chain } = request;
    const { started, leftOut } = await this.starter.start(tx, chain.id, [request]);
    if (leftOut > 0) {
      const detail = `${this.config.watches.maxSize} transactions are being watched, which is WATCHED_TX_MAX_SIZE. Try again when some have ended.`;
      throw new UnavailableError('watch_limit_reached', detail, 30);
    }
    const old = await this.lockForAdding(tx, request, withdrawals);
    const row = await this.addTo(tx, old, request, withdrawals);
    const [before, watch] = [old, row].map((each) =>
      toWatch(each, new Map([[chain.id, chain.headHeight]])),
    ) as [Watch, Watch];
    const added = withdrawals > 0 && { withdrawals };
    if (started > 0) {
      const after = { ...auditedFields(watch), selfContained: row.selfContained, ...added };
      await this.audit.record(tx, caller, { action: 'watch.start', targetId: row.id, after });
    } else if (row !== old) {
      const changes = changedFields(
        { ...before, selfContained: old.selfContained },
        { ...watch, selfContained: row.selfContained, ...added },
      );
      await this.audit.record(tx, caller, { action: 'watch.update', targetId: row.id, ...changes });
    }
    return { watch, isNew: started > 0 };
  }

  private readSigned(
    reader: TransactionReader,
    raw: string | object,
    { assets }: Chain,
  ): Promise<SignedTransaction> {
    const text = typeof raw === 'string' ? raw.trim() : JSON.stringify(raw);
    return withChildAbort(this.shutdown.aborted, ({ signal }) =>
      reader.readSigned(text, assets, { signal, priority: 'watches' }),
    );
  }

  /** Starts the watch anew if the way it ended cannot stand beside this request. */
  private async lockForAdding(
    tx: Transaction,
    { chain, txHash, blockHeight, signed }: WatchRequest,
    withdrawals: number,
  ): Promise<WatchEntity> {
    const old = found(await this.watches.lockByHash(tx, chain.id, txHash), 'watched transaction');
    if (withdrawals > 0 && knowsTooLittle(old))
      await this.attempts.restart(tx, chain.id, [txHash], old.blockHeight ?? blockHeight);
    else if (signed && wasMisled(old, signed))
      await this.starter.reopenFor(tx, chain.id, [{ txHash, blockHeight: old.sinceHeight }]);
    else return old;
    return found(await this.watches.find(tx, old.id), 'watched transaction');
  }

  /** Gives the same row if the request adds nothing. */
  private async addTo(
    tx: Transaction,
    old: Readonly<WatchEntity>,
    { chain, terms, signed }: WatchRequest,
    withdrawals: number,
  ): Promise<WatchEntity> {
    const { id, sender, nonce, request, isSigned } = old;
    const changes = {
      ...addTerms(old, terms, this.families.of(chain.config).deadline?.field),
      ...(signed && !isSigned ? sentIn(signed) : { sender, nonce, request, isSigned }),
      carries: old.carries + withdrawals,
    };
    const row = { ...old, ...changes };
    if (isDeepStrictEqual(row, { ...old })) return old;

    row.further = furtherOnceReplaced(row);
    row.paid = paidOf(row, chain.assets);
    await this.watches.setTerms(tx, id, { ...changes, further: row.further, paid: row.paid });
    if (row.isSigned !== isSigned) await this.relatives.setSpends(tx, [{ id, spends: provedSpends(row) }]);
    // The blocks so far were not searched for a transaction with this nonce or these inputs.
    const searchedFor = new Set(believedSpends(old));
    if (believedSpends(row).some((name) => !searchedFor.has(name)))
      await this.watches.searchFromStart(tx, id);
    if (row.carries > 0 && row.finishedAt && (mayBeMined(row) || row.further)) {
      await this.watches.lookAgain(tx, id);
      tx.afterCommit(() => this.lookUps.wake());
    }
    const isWithheld = row.paid !== null && (await this.answers.enforce(tx, chain, [id])).length > 0;
    return isWithheld ? { ...row, paid: null } : row;
  }
}

/** The watch ended before it carried withdrawals, or under an older release, and kept less than they are judged by. */
function knowsTooLittle({ status, finishedAt, endedHeight, execution }: WatchEntity): boolean {
  return (
    finishedAt !== null && status !== 'EXPIRED' && (endedHeight === null || execution?.isTruncated === true)
  );
}

/** The watch was replaced by a nonce or inputs that were mistyped, or that one endpoint had wrong. */
function wasMisled(watch: WatchEntity, { from, nonce, request }: SignedTransaction): boolean {
  const { status, execution } = watch;
  if (status !== 'REPLACED' || isReplacementProved(watch)) return false;
  const taken = new Set(execution && spendsOf(execution.from, execution.nonce, execution.request.inputs));
  return !spendsOf(from, nonce, request.inputs).some((name) => taken.has(name));
}

function sentIn({
  from,
  nonce,
  request,
  relayedCall,
}: SignedTransaction): Pick<WatchEntity, 'sender' | 'nonce' | 'request' | 'isSigned'> {
  return {
    sender: from,
    nonce,
    request: { ...request, ...(relayedCall && { relayedCall }) },
    isSigned: true,
  };
}
