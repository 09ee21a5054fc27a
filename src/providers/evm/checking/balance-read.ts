import type { DecodedBlock, Entry } from '../../../domain';
import { type Call, withProviderTimeout } from '../../call';
import {
  amountDue,
  type BalanceAnswer,
  type BalanceRequest,
  type Inflow,
} from '../../checking/balance-checker';
import { unless } from '../../provider-error';
import { inspectionOf, type RangeRequest } from '../../range-request';
import { numberedEntries } from '../../reading/numbered-entries';
import { headerOf } from '../coin/coin-blocks';
import { CoinRead } from '../coin/coin-read';
import type { EvmEndpoint } from '../evm-endpoint';
import { UnreadableError } from '../node/unreadable';
import type { Header } from '../node/wire';
import { billsFromText } from '../postings/bills';
import { PostingRead } from '../postings/posting-read';
import { TokenLogs } from '../tokens/token-logs';
import { tokenPayments } from '../tokens/token-payments';
import { balanceChanges } from './balance-changes';
import { CoinFlows, MAX_HOPS } from './coin-flows';
import { RecipientAllowance } from './recipient-allowance';

/** One endpoint's own version of a block. */
interface OwnBlock {
  header: Header;
  directTo: (address: string) => Inflow[];
  /** Undefined if the endpoint cannot trace the block. */
  decode: () => Promise<DecodedBlock | undefined>;
}

/**
 * Asks one endpoint how much of the coin arrived at some addresses in one block. Nothing that another endpoint has said
 * goes into the answer, or that one could make up an outflow to hide a false payment.
 */
export class BalanceRead {
  constructor(
    private readonly endpoint: EvmEndpoint,
    private readonly request: BalanceRequest,
    private readonly call: Call,
  ) {}

  /** Null if the endpoint has no state for the block. */
  async answers(): Promise<BalanceAnswer[] | null> {
    const { questions, isPartial = false } = this.request;
    const block = await this.ownBlock();
    const changes = block && (await this.changesOf(block.header, this.addresses));
    if (!changes) return null;

    const quick = questions.map(({ address, inflows }) => {
      const answer = { atLeast: changes.get(address) ?? 0n, atMost: null, direct: block.directTo(address) };
      return { address, answer, isShort: answer.atLeast < amountDue(inflows, answer.direct) };
    });
    // Where all inflows are listed, the rest of the block matters only if a balance rose by too little.
    const open = quick.flatMap(({ address, isShort }) => (isShort || isPartial ? address : []));
    const decoded = open.length > 0 ? await block.decode() : undefined;
    if (isPartial && !decoded) return null;
    const flows = decoded && (await this.follow(open, block.header, decoded, changes));
    return quick.map(({ address, answer }) => {
      const bounds = flows?.arrivedAt(address);
      if (!flows || !bounds) return answer;
      return { ...bounds, direct: inflowsOf(isPartial ? flows.allTo(address) : flows.directTo(address)) };
    });
  }

  private get addresses(): string[] {
    return this.request.questions.map(({ address }) => address);
  }

  /** Undefined if the endpoint has pruned the block, or has another at its height. */
  private async ownBlock(): Promise<OwnBlock | undefined> {
    const { endpoint, call } = this;
    const { decoded, questions } = this.request;
    const [header] = decoded?.readBy === endpoint.number ? headerOf(decoded) : [];
    if (decoded && header) {
      const flows = new CoinFlows(decoded.entries);
      return {
        header,
        directTo: (address) => inflowsOf(flows.directTo(address)),
        decode: () => Promise.resolve(decoded),
      };
    }

    const [first] = questions;
    if (!first) return undefined;
    const [block] = (await unless([UnreadableError], endpoint.node.blocks([first.blockHeight], call))) ?? [];
    if (!block) await endpoint.assertReached(first.blockHeight, call);
    if (block?.hash !== first.blockHash) return undefined;
    const read = new CoinRead(
      endpoint,
      this.request.coin,
      this.rangeOf(block, this.addresses),
      withProviderTimeout(call),
    );
    return {
      header: block,
      directTo: (address) =>
        block.transactions.flatMap(({ hash, from, to, value }) =>
          to === address && from !== address && value ? { txHash: hash, amount: value } : [],
        ),
      decode: async () =>
        endpoint.chain.traces && !(await endpoint.tracer.canTrace(call))
          ? undefined
          : unless([UnreadableError], read.one(block)),
    };
  }

  /** Reads the balances of the addresses that the coin is said to have been passed on to, as far as doubt remains. */
  private async follow(
    addresses: string[],
    header: Header,
    { entries, notes }: DecodedBlock,
    changes: Map<string, bigint>,
  ): Promise<CoinFlows> {
    const { endpoint, request, call } = this;
    const flows = new CoinFlows([...entries, ...(await this.movedAsToken(header))]);
    const billed = [{ header, bills: billsFromText(notes ?? '[]') }];
    const allowance = new RecipientAllowance(addresses);
    for (let hop = 0, next = addresses; next.length > 0; hop++) {
      const unread = next.filter((address) => !changes.has(address));
      const read = unread.length > 0 ? await this.changesOf(header, unread) : [];
      if (!read) break;
      for (const [address, change] of read) changes.set(address, change);
      for (const address of next) flows.gains.set(address, changes.get(address) ?? 0n);

      // A fee is taken from its receipt, since an estimate that is too high could hide a false payment.
      const payers = hop === 0 ? next : next.filter((address) => flows.isInDoubt(address));
      const fees = await new PostingRead(endpoint, this.rangeOf(header, payers), call).fees(
        request.coin,
        billed,
      );
      for (const { address, amount } of fees)
        if (payers.includes(address)) flows.gains.set(address, (flows.gains.get(address) ?? 0n) - amount);

      const doubtful = payers.filter((address) => hop < MAX_HOPS && flows.isInDoubt(address));
      next = doubtful.flatMap((payer) => allowance.take(payer, [...flows.passedOnBy(payer).keys()]));
    }
    return flows;
  }

  /** Where the coin is a token too, its payments as that token change the same balance, and no trace shows them. */
  private async movedAsToken(header: Header): Promise<Entry[]> {
    const { coinContract: contract, maxLogs } = this.endpoint.chain;
    if (contract === undefined) return [];
    const logs = await new TokenLogs(this.endpoint, [contract], maxLogs, this.call).inBlocks([header]);
    const payments = tokenPayments(logs, [{ ...this.request.coin, contract }]);
    return numberedEntries(payments.map((each) => ({ ...each, blockTimeMs: header.timestamp * 1000 })));
  }

  private changesOf(block: Header, addresses: string[]): Promise<Map<string, bigint> | null> {
    return balanceChanges(this.endpoint.node, { block, addresses, isNew: this.request.isNew }, this.call);
  }

  /** A read of the block that fetches receipts only for these addresses. */
  private rangeOf({ number }: Header, addresses: string[]): RangeRequest {
    const registeredAmong = (): Promise<Set<string>> => Promise.resolve(new Set(addresses));
    return { ...inspectionOf(number, number, [this.request.coin], null), registeredAmong };
  }
}

function inflowsOf(entries: Entry[]): Inflow[] {
  return entries.map(({ txHash, amount }) => ({ txHash, amount }));
}
