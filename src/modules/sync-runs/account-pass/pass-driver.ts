import { type Chain, DomainError, hasProvider } from '../../../domain';
import { orProviderError, ProviderError } from '../../../providers';
import { StaleReadError } from '../../ledger';
import { asCanary, type OpenAddress } from '../history/history';
import { CHAIN_IS_DISABLED } from '../run';
import type { RunTurn } from '../worker/run-turn';
import { type AccountPass, outageMessage, type PassAddress } from './account-pass';
import { type Fetch, type FetchedPage, FetchPipeline, hasPage } from './fetch-pipeline';
import type { OpenedAddresses, PassStore } from './pass-store';
import type { ProviderHealth } from './provider-health';

/** Carries out one turn of the run of an address or an account: it fetches and stores what `AccountPass` chooses. */
export class PassDriver {
  private readonly pipeline: FetchPipeline;
  private readonly busyChains = new Set<string>();

  constructor(
    private readonly turn: RunTurn,
    private readonly pass: AccountPass,
    private readonly store: PassStore,
    private readonly health: ProviderHealth,
    maxWidth: number,
  ) {
    this.pipeline = new FetchPipeline(maxWidth);
  }

  async work(): Promise<void> {
    while ((await this.startFetches()) || !this.pipeline.isEmpty) {
      const result = await this.pipeline.take();
      if (!result) continue;
      if (hasPage(result)) await this.storePages(this.pipeline.takeReadyAfter(result));
      else if ('error' in result) await this.onFailure(result, result.error);
      else await this.settle(result, 'SYNCED', null);
    }
    // Wait only if nothing got done. Otherwise the run is due again at once, and its next turn sees what is still busy.
    if (this.turn.pages === 0)
      for (const chainId of this.busyChains) this.turn.waitBriefly(chainId, 'LEASE_BUSY');
  }

  /** False if the pass had no address to offer. */
  private async startFetches(): Promise<boolean> {
    const { turn, pass } = this;
    const rows: PassAddress[] = [];
    const mayGoOn = !turn.draining.aborted && !turn.report.failures.some(({ fatal }) => fatal);
    while (mayGoOn && rows.length < this.pipeline.room) {
      const row = pass.next(turn.spent);
      if (!row) break;
      rows.push(row);
      turn.pages++;
    }
    if (rows.length === 0) return false;

    const opened = await this.store.open(turn, rows);
    const skipped = rows.flatMap((row) => this.startOrSkip(row, opened) ?? []);
    if (skipped.length > 0) {
      await this.store.commitDecisions(turn, pass, skipped);
      this.pipeline.widen(skipped.length);
    }
    return true;
  }

  /** Gives the address if it was skipped. */
  private startOrSkip(row: PassAddress, opened: OpenedAddresses): OpenAddress | undefined {
    const { turn, pass } = this;
    const address = opened.addresses.get(row.seq);
    const chain = opened.chains.get(row.chainId);
    // A scheduled run need not wait for its chain, since the next one reads on from the same cursor.
    const isNeedless = turn.run.purpose === 'SCHEDULED' && chain?.enabled === false;
    const readiness = isNeedless ? 'needless' : turn.checkChain(row.chainId, chain);

    if (readiness === 'unknown' && turn.run.targetType === 'ADDRESS') {
      turn.failAsUnknown(row.chainId);
    } else if (readiness === 'later' || (readiness === 'ready' && opened.pausedChains.has(row.chainId))) {
      pass.close(row.chainId);
      turn.pages--;
    } else if (!address) {
      this.busyChains.add(row.chainId);
      turn.pages--;
    } else if (!chain?.enabled || !address.active || !hasProvider(chain.config)) {
      pass.settle(row, 'SKIPPED', whySkipped(address, chain));
      return address;
    } else {
      this.pipeline.start(
        { row, address, chain },
        this.store.historyOf(chain).fetch(address, chain, turn.call, turn.run),
      );
    }
    return undefined;
  }

  private async storePages(answers: FetchedPage[]): Promise<void> {
    const { turn, pass } = this;
    const [first] = answers as [FetchedPage];
    try {
      await this.store.commitPages(
        turn,
        pass,
        first.chain,
        answers.map(({ page }) => page),
        () => {
          for (const { row, page } of answers) {
            pass.onPage(row);
            if (page.last)
              pass.settle(row, page.incompleteBecause ? 'FAILED' : 'SYNCED', page.incompleteBecause ?? null);
          }
        },
      );
      if (this.store.historyOf(first.chain).hasLargePages?.(first.chain)) this.pipeline.narrow();
      else this.pipeline.widen(answers.length);
      for (const { row, page } of answers) if (!page.last) pass.resume(row);
    } catch (error) {
      if (error instanceof StaleReadError) for (const { row } of answers) pass.resume(row);
      else if (!(error instanceof DomainError)) throw error;
      // Stores the pages one by one, to find the address that the bad data belongs to.
      else if (answers.length > 1) for (const answer of answers) await this.storePages([answer]);
      else await this.settle(first, 'FAILED', describeBadEvent(error));
    }
  }

  private async onFailure(fetch: Fetch, error: unknown): Promise<void> {
    if (!(error instanceof ProviderError)) throw error;
    const { turn, pass } = this;
    const { row, chain } = fetch;
    this.pipeline.narrow();
    // This fetch began before its chain was closed for the turn, so its failure is not counted.
    if (pass.isClosed(chain.id)) return;
    if (await this.closeIfChainWide(chain, error)) return;
    if (error.kind === 'bad_data') return this.settle(fetch, 'FAILED', error.message);
    if (turn.run.targetType === 'ADDRESS')
      await this.health.recordAddressFailure(turn, chain, fetch.address.id, error);

    let blame = pass.onRetryableFailure(row, error.message, turn.now);
    if (blame === 'ask_canaries') {
      const oneAnswered = await this.askCanaries(chain);
      if (oneAnswered === undefined) {
        pass.removeFromStreak(row);
        return;
      }
      blame = pass.onCanaries(row, error.message, turn.now, oneAnswered);
    }
    await this.store.commitDecisions(turn, pass, [fetch.address]);
    if (blame !== 'outage') return;
    await this.health.record(turn, chain, error);
    turn.report.failures.push({ message: outageMessage(error.message), chainId: chain.id });
  }

  /** Whether any canary got an answer, or undefined if that cannot be told now. Their pages and failures are ignored. */
  private async askCanaries(chain: Chain): Promise<boolean | undefined> {
    const { turn, store } = this;
    for (const seq of await store.canaries(turn, chain.id, this.pass.failingAddresses(chain.id))) {
      if (turn.draining.aborted) return undefined;
      const canary = (await store.open(turn, [{ seq, chainId: chain.id }])).addresses.get(seq);
      if (!canary?.active) continue;
      const page = await orProviderError(
        store.historyOf(chain).fetch(asCanary(canary, chain), chain, turn.call, turn.run),
      );
      if (page instanceof ProviderError) {
        if (await this.closeIfChainWide(chain, page)) return undefined;
      } else if (page) {
        await this.health.record(turn, chain, null);
        return true;
      }
    }
    return false;
  }

  private async closeIfChainWide(chain: Chain, error: ProviderError): Promise<boolean> {
    const { turn, health } = this;
    if (error.kind === 'throttled') await health.record(turn, chain, error);
    const waitMs =
      error.kind === 'misconfigured' ? await health.recordRejection(turn, chain, error) : undefined;
    if (waitMs !== undefined) turn.waitBriefly(chain.id, 'PROVIDER_BUSY', waitMs);
    else if (!turn.noteIfChainWide(chain.id, error)) return false;
    this.pass.close(chain.id);
    return true;
  }

  private settle({ row, address }: Fetch, status: 'SYNCED' | 'FAILED', error: string | null): Promise<void> {
    this.pass.settle(row, status, error);
    return this.store.commitDecisions(this.turn, this.pass, [address]);
  }
}

function whySkipped(address: OpenAddress, chain: Chain | undefined): string {
  if (!chain) return 'Its chain is no longer configured.';
  if (!chain.enabled) return CHAIN_IS_DISABLED;
  return address.active
    ? 'Its chain has nowhere to fetch from: transfers are pushed.'
    : 'The address is disabled.';
}

function describeBadEvent({ fields = [] }: DomainError): string {
  return `Provider sent an event whose ${fields.map(({ field, message }) => `${field} ${message}`).join(', ')}.`;
}
