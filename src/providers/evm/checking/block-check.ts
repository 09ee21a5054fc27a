import { type Asset, type Entry, type Movement, without } from '../../../domain';
import type { Call } from '../../call';
import {
  type CheckRequest,
  denialOf,
  type EndpointAnswer,
  type EndpointAnswers,
  type Question,
} from '../../checking/checkers';
import { InconsistentError, unless } from '../../provider-error';
import { coinEntries } from '../coin/coin-payments';
import type { BlockPayments } from '../coin/traces';
import type { EvmEndpoint } from '../evm-endpoint';
import type { Log } from '../node/log';
import { UnreadableError } from '../node/unreadable';
import { type Block, type Outline, type Receipt, ZERO_ADDRESS } from '../node/wire';
import { TokenLogs } from '../tokens/token-logs';
import { NO_TRANSACTION } from '../tokens/token-payments';
import { answerFrom, tokenEntriesIn } from './endpoint-answer';

/** Answers questions about one height from all that one endpoint has on its block. */
export class BlockCheck {
  private readonly tokens: Asset[];
  /** Set only if a listed movement is of the coin, since checking the coin takes the whole block. */
  private readonly coin: Asset | undefined;
  private readonly listings: Movement[];

  constructor(
    private readonly endpoint: EvmEndpoint,
    private readonly request: CheckRequest,
    private readonly call: Call,
  ) {
    this.listings = request.questions.flatMap(({ listings }) => listings.map(({ movement }) => movement));
    this.tokens = request.assets.filter(({ native }) => !native);
    this.coin = request.assets.find(
      ({ id, native }) => native && this.listings.some(({ asset }) => asset.id === id),
    );
  }

  async answers(): Promise<EndpointAnswers> {
    const { questions } = this.request;
    const [first] = questions;
    if (!first) return [];
    await this.endpoint.assertReached(first.blockHeight, this.call);
    return (await unless([UnreadableError], this.ofBlock(first))) ?? questions.map(() => null);
  }

  private async ofBlock({ blockHeight, blockHash }: Question): Promise<EndpointAnswers> {
    const { node, dialect } = this.endpoint;
    const { questions } = this.request;
    const [block] = this.coin ? await node.blocks([blockHeight], this.call) : [];
    const [outline] = block
      ? [{ ...block, transactions: block.transactions.map(({ hash }) => hash) }]
      : await node.outlines([blockHeight], this.call);
    if (outline?.hash !== blockHash) {
      const weight = await this.weightOfOtherBlock(blockHeight, blockHash);
      return questions.map(() => (weight ? { ...this.nothing(), weight } : null));
    }

    const txHashes = questions.map(({ txHash }) => txHash).filter((txHash) => txHash !== blockHash);
    const [receipts, alone] = await Promise.all([
      txHashes.length > 0 ? this.endpoint.receipts.ofBlock(outline, this.call) : [],
      this.endpoint.receipts.ofTransactions(txHashes, this.call),
    ]);
    const traces = block && (await this.tracesOf(block));
    let logs: Log[] | undefined;
    const answers: EndpointAnswers = [];
    for (const { txHash } of questions) {
      const receipt = receipts.find(({ transactionHash }) => transactionHash === txHash);
      const own = alone.find((each) => each?.transactionHash === txHash && each.blockHash === blockHash);
      if (receipt) {
        const transaction =
          block && (block.transactions.find(({ hash }) => hash === txHash) ?? { hash: txHash });
        const from = (shown: Receipt): EndpointAnswer | null =>
          answerFrom(
            { receipt: shown, transaction, trace: traces?.get(txHash) },
            outline,
            this.request,
            'full',
            dialect,
          );
        answers.push(moreCautiousOf(from(receipt), own ? from(own) : null));
      } else if (txHash === blockHash && block && this.coin) {
        const entries = coinEntries({ ...block, transactions: [] }, new Map(), this.coin, dialect);
        answers.push({ ...this.nothing(), entries, succeeded: true });
      } else {
        logs ??= await this.logsOf(outline);
        const listed = tokenEntriesIn(logs, txHash, outline, this.tokens);
        // Some nodes show a state sync only in its own receipt, and in no list of the block.
        const inOwn = tokenEntriesIn(own?.logs ?? [], txHash, outline, this.tokens);
        answers.push(this.withoutReceipt(listed.length === 0 && inOwn.some(isOfSystem) ? inOwn : listed));
      }
    }
    return answers;
  }

  /**
   * The block has no such transaction, yet some chains log what their system does: under a hash of zeros, or as a
   * bridge's mint. Any other such log looks just like an invented one, and needs a second endpoint's answer.
   */
  private withoutReceipt(entries: Entry[]): EndpointAnswer {
    return { ...this.nothing(), entries, succeeded: entries.some(isOfSystem) };
  }

  private nothing(): EndpointAnswer {
    const assets = this.request.assets.filter((each) => !each.native || each === this.coin);
    return denialOf(assets, 'full');
  }

  /** Another block at that height counts in full if the endpoint is on our chain. Null if it has the listed block after all. */
  private async weightOfOtherBlock(
    height: number,
    hash: string | null,
  ): Promise<EndpointAnswer['weight'] | null> {
    const { node } = this.endpoint;
    try {
      const [header] = await node.anchoredHeaders([height], this.request.anchor, this.call);
      if (header?.hash === hash) return null;
      if (this.request.anchor) return 'full';
    } catch (error) {
      if (!(error instanceof InconsistentError)) throw error;
    }
    // Count the other block only once it is final. A node that is stuck on a dead fork never gets that far.
    if ((await this.endpoint.finalHeight(this.call)) < height)
      throw new InconsistentError(`Provider has no final block ${height}.`);
    return 'other-fork';
  }

  /** Undefined if no listed movement needs traces, or the endpoint cannot trace this block. */
  private async tracesOf(block: Block): Promise<BlockPayments | undefined> {
    const { tracer } = this.endpoint;
    const isWanted = this.endpoint.chain.traces && this.listings.some(({ needsTrace }) => needsTrace);
    if (!isWanted || !(await tracer.canTrace(this.call))) return undefined;
    return (await unless([UnreadableError], tracer.trace([block], this.call)))?.[0];
  }

  private async logsOf(block: Outline): Promise<Log[]> {
    const contracts = this.tokens.flatMap(({ contract }) => contract ?? []);
    if (contracts.length === 0) return [];
    return new TokenLogs(this.endpoint, contracts, this.endpoint.chain.maxLogs, this.call).inBlocks([block]);
  }
}

function isOfSystem({ txHash, counterparty }: Entry): boolean {
  return txHash === NO_TRANSACTION || counterparty === ZERO_ADDRESS;
}

/** If an endpoint's two receipts differ, the one that shows less counts, as `quick`: that can hold a transfer, not revert it. */
function moreCautiousOf(inBlock: EndpointAnswer | null, alone: EndpointAnswer | null): EndpointAnswer | null {
  if (!inBlock || !alone) return inBlock;
  if (without(inBlock.entries, alone.entries).length > 0) return { ...alone, weight: 'quick' };
  return without(alone.entries, inBlock.entries).length > 0 ? { ...inBlock, weight: 'quick' } : inBlock;
}
