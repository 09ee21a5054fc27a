import { type Chain, DomainInvariantError } from '../../chains';
import { orProviderError, ProviderError } from '../../../providers';
import { StaleReadError } from '../../ledger';
import { type Claim, unsupportedChainMessage } from '../claim';
import { type AccountPass, outageMessage, type PassAddress } from './account-pass';
import { type Answer, type Fetch, FetchPipeline, isAnswer } from './fetch-pipeline';
import { asWitness, type OpenAddress, readsWholeBlocks } from './history';
import type { Opened, PassStore } from './pass-store';

/** Drives the account pass through one claim of an address or account run: the pass decides, and this does. */
export class PassClaim {
  private readonly pipeline: FetchPipeline;
  private readonly answeringChains = new Set<string>();
  private readonly busyChains = new Set<string>();

  constructor(
    private readonly claim: Claim,
    private readonly pass: AccountPass,
    private readonly store: PassStore,
    maxWidth: number,
  ) {
    this.pipeline = new FetchPipeline(maxWidth);
  }

  async work(): Promise<void> {
    while ((await this.startFetches()) || !this.pipeline.isEmpty) {
      const result = await this.pipeline.take();
      if (!result) continue;
      if (isAnswer(result)) await this.storePages(this.pipeline.takeAlong(result));
      else if ('error' in result) await this.onFailure(result, result.error);
      else await this.settle(result, 'SYNCED', null);
    }
    // After a claim that got something done the run is due at once, and the next one finds out what is still busy.
    if (this.claim.pages === 0)
      for (const chainId of this.busyChains) this.claim.waitBriefly(chainId, 'LEASE_BUSY');
  }

  /** False if the pass had no address to offer. */
  private async startFetches(): Promise<boolean> {
    const { claim, pass } = this;
    const rows: PassAddress[] = [];
    const mayGoOn = !claim.draining.aborted && !claim.report.failures.some(({ fatal }) => fatal);
    while (mayGoOn && rows.length < this.pipeline.room) {
      const row = pass.next(claim.spent);
      if (!row) break;
      rows.push(row);
      claim.pages++;
    }
    if (rows.length === 0) return false;

    const opened = await this.store.open(claim, rows);
    const skipped = rows.flatMap((row) => this.startOrSkip(row, opened) ?? []);
    if (skipped.length > 0) {
      await this.store.commitDecisions(claim, pass, skipped);
      this.pipeline.widen(skipped.length);
    }
    return true;
  }

  /** Gives the address if it was skipped. */
  private startOrSkip(row: PassAddress, opened: Opened): OpenAddress | undefined {
    const { claim, pass } = this;
    const address = opened.addresses.get(row.seq);
    const chain = opened.chains.get(row.chainId);
    const readiness = claim.readiness(row.chainId, chain);

    if (readiness === 'unsupported' && claim.run.targetType === 'ADDRESS') {
      claim.report.failures.push({ message: unsupportedChainMessage(row.chainId), fatal: true });
    } else if (readiness === 'later' || (readiness === 'ready' && opened.heldChains.has(row.chainId))) {
      pass.close(row.chainId);
      claim.pages--;
    } else if (!address) {
      this.busyChains.add(row.chainId);
      claim.pages--;
    } else if (!chain || readiness === 'unsupported' || !address.active || chain.config.provider === 'push') {
      pass.settle(row, 'SKIPPED', null);
      return address;
    } else {
      this.pipeline.start(
        { row, address, chain },
        this.store.historyOf(chain).fetch(address, chain, claim.call),
      );
    }
    return undefined;
  }

  private async storePages(answers: Answer[]): Promise<void> {
    const { claim, pass } = this;
    const [first] = answers as [Answer];
    try {
      await this.store.commitPages(
        claim,
        pass,
        first.chain,
        answers.map(({ page }) => page),
        () => {
          for (const { row, page } of answers) {
            pass.onPage(row);
            if (page.last) pass.settle(row, page.shortfall ? 'FAILED' : 'SYNCED', page.shortfall ?? null);
          }
        },
      );
      this.answeringChains.add(first.chain.id);
      if (readsWholeBlocks(first.chain)) this.pipeline.narrow();
      else this.pipeline.widen(answers.length);
      for (const { row, page } of answers) if (!page.last) pass.resume(row);
    } catch (error) {
      if (error instanceof StaleReadError) for (const { row } of answers) pass.resume(row);
      else if (!(error instanceof DomainInvariantError)) throw error;
      // One by one, to find the address that the bad data belongs to.
      else if (answers.length > 1) for (const answer of answers) await this.storePages([answer]);
      else await this.settle(first, 'FAILED', `Provider sent an event whose ${error.field} ${error.reason}.`);
    }
  }

  private async onFailure(fetch: Fetch, error: unknown): Promise<void> {
    if (!(error instanceof ProviderError)) throw error;
    const { claim, pass } = this;
    const { row, chain } = fetch;
    this.pipeline.narrow();
    // It was in flight when the chain failed, and says nothing new.
    if (pass.isClosed(chain.id)) return;
    // While others answer, or have since this address last failed, its failure says nothing of the provider.
    const othersAnswer = this.answeringChains.has(chain.id) || (row.failedBefore && chain.status === 'UP');
    if (error.kind !== 'retryable' || !othersAnswer) await this.store.judgeProvider(claim, chain, error);
    if (this.closeIfChainWide(chain, error)) return;
    if (error.kind === 'bad_data') return this.settle(fetch, 'FAILED', error.message);

    let verdict = pass.onRetryableFailure(row, error.message, claim.now);
    if (verdict === 'ask_witnesses') {
      const oneAnswered = await this.askWitnesses(chain);
      if (oneAnswered === undefined) {
        pass.dismissCase(row);
        return;
      }
      verdict = pass.onWitnesses(row, error.message, claim.now, oneAnswered);
    }
    await this.store.commitDecisions(claim, pass, [fetch.address]);
    if (verdict !== 'outage') return;
    await this.store.judgeProvider(claim, chain, error);
    claim.report.failures.push({ message: outageMessage(error.message), chainId: chain.id });
  }

  /** A witness's page is dropped, and its failure costs it nothing. Undefined if no verdict can be reached now. */
  private async askWitnesses(chain: Chain): Promise<boolean | undefined> {
    const { claim, store } = this;
    for (const seq of await store.witnesses(claim, chain.id, this.pass.accused(chain.id))) {
      if (claim.draining.aborted) return undefined;
      const witness = (await store.open(claim, [{ seq, chainId: chain.id }])).addresses.get(seq);
      if (!witness?.active) continue;
      const page = await orProviderError(
        store.historyOf(chain).fetch(asWitness(witness, chain), chain, claim.call),
      );
      if (page instanceof ProviderError) {
        if (this.closeIfChainWide(chain, page)) return undefined;
      } else if (page) {
        await store.judgeProvider(claim, chain, null);
        return true;
      }
    }
    return false;
  }

  private closeIfChainWide(chain: Chain, error: ProviderError): boolean {
    const chainWide = this.claim.noteChainWide(chain.id, error);
    if (chainWide) this.pass.close(chain.id);
    return chainWide;
  }

  private settle({ row, address }: Fetch, status: 'SYNCED' | 'FAILED', error: string | null): Promise<void> {
    this.pass.settle(row, status, error);
    return this.store.commitDecisions(this.claim, this.pass, [address]);
  }
}
