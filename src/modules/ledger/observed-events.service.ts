import { Injectable } from '@nestjs/common';
import {
  type Chain,
  ConflictError,
  DomainError,
  findAsset,
  InvalidInputError,
  isFollowed,
  NotFoundError,
  type Report,
  toBaseUnits,
  UnavailableError,
  unsupportedAsset,
} from '../../domain';
import { Config } from '../../platform/config';
import { SharedCommits } from '../../platform/database';
import type { Outcome } from './ingestion/transfer-plan';
import { Ledger } from './ledger';
import type { LedgerWriter } from './ledger-writer';

const RETRY_DISABLED_AFTER_SECONDS = 30;

@Injectable()
export class ObservedEventsService {
  private readonly commits: SharedCommits<LedgerWriter, Report, Outcome>;

  constructor(ledger: Ledger, config: Config) {
    this.commits = new SharedCommits({
      lane: 'deposits',
      patienceMs: config.database.requestTimeoutMs,
      withLock: (chainId, work) => ledger.withChainLock(chainId, work),
      write: ingest,
      // In one commit, a transfer's events would all carry the count of confirmations of its last report.
      subjectOf: ({ txHash, address }) => `${txHash}\n${address}`,
    });
  }

  observe({ chainId, ...report }: Report & { chainId: string }): Promise<Outcome> {
    return this.commits.submit(chainId, report);
  }
}

/** Refusals are given and not thrown, since the others must be stored, and a refusal may leave something to remember. */
async function ingest(writer: LedgerWriter, reports: Report[]): Promise<(Outcome | Error)[]> {
  const { chain } = writer;
  const refusals = new Map(reports.map((report) => [report, refusalOf(chain, report)]));
  const valid = reports.filter((report) => !refusals.get(report));
  const outcomes = await writer.ingestReports(valid);
  return reports.map(
    (report) => refusals.get(report) ?? outcomes[valid.indexOf(report)] ?? notWatched(chain, report),
  );
}

function refusalOf(chain: Chain, report: Report): DomainError | undefined {
  if (isFollowed(chain.config)) {
    return new ConflictError(
      'chain_is_followed',
      `${chain.id} is read from its nodes. Only push and bridge chains take events.`,
    );
  }
  // Not 404, which a source takes as final: the chain may be enabled again, and nothing else would bring this report.
  if (!chain.enabled)
    return new UnavailableError(
      'chain_disabled',
      `The chain ${chain.id} is disabled.`,
      RETRY_DISABLED_AFTER_SECONDS,
    );
  const asset = findAsset(chain, report.asset);
  if (!asset) return unsupportedAsset(chain, report.asset);
  try {
    const isZero = toBaseUnits(report.amount, asset.decimals) === 0n;
    return isZero ? InvalidInputError.at('amount', 'must be above zero') : undefined;
  } catch (error) {
    if (error instanceof DomainError) return error;
    throw error;
  }
}

function notWatched(chain: Chain, report: Report): DomainError {
  const asset = findAsset(chain, report.asset);
  if (!asset?.enabled) return unsupportedAsset(chain, report.asset);
  return new NotFoundError(
    'address_not_watched',
    `No active address on ${chain.id} watches ${asset.symbol} at this address.`,
  );
}
