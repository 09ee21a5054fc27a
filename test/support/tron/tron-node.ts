import { setTimeout as sleep } from 'node:timers/promises';
import { stringify } from 'lossless-json';
import { hexOf } from '../../../src/providers/tron/tron-spelling';
import { HttpServer, type Reply, type Request } from '../../../tools/devkit/http-server';
import { type TronBlock, type TronChain, type TronTransaction, USDT } from './tron-chain';

export interface TronCall {
  /** Such as `wallet/getblock`. */
  path: string;
  body: any;
}

/** Serves a model chain as java-tron's HTTP API does: with no zero fields, `{}` for the unknown, and errors as HTTP 200. */
export class TronNode extends HttpServer {
  readonly calls: (TronCall & { at: number })[] = [];
  latencyMs = 1;
  savesInternal = true;
  supportsConstant = true;
  oldestKept = 0;
  /** Whether it has the receipts of the block at a height. */
  hasReceipts: (height: number) => boolean = () => true;
  /** By its id, the two tokens of each built-in exchange. TRX is `_`. */
  readonly exchanges = new Map<number, [string, string]>();
  /** By the holder's hex address, and for USDT with `USDT ` before it. */
  readonly balances = new Map<string, bigint>();
  /** What `/wallet` shows. */
  view: () => TronBlock[];
  onRequest: (request: Request) => Reply | undefined | Promise<Reply | undefined> = () => undefined;
  /** Stands between each call and its honest answer. */
  onCall: (call: TronCall, honest: any) => unknown = (_call, honest) => honest;

  constructor(readonly model: TronChain) {
    super();
    this.view = () => model.blocks;
  }

  /** Its entry in the chains file. */
  chain(more: object = {}): object {
    const assets = { USDT: { contract: USDT, decimals: 6 }, TRX: { native: true } };
    return {
      provider: 'tron',
      network: this.model.blocks[0]!.id,
      rpc: [this.url],
      pollInterval: '100ms',
      assets,
      ...more,
    };
  }

  protected async handle(request: Request): Promise<Reply> {
    await sleep(this.latencyMs);
    const override = await this.onRequest(request);
    if (override) return override;
    const call = { path: request.url.pathname.slice(1), body: JSON.parse(request.body) };
    this.calls.push({ ...call, at: performance.now() });
    const honest = this.answer(call);
    return honest === undefined
      ? { status: 404, body: '<html>Not Found' }
      : { body: stringify(await this.onCall(call, withoutZeros(honest))) };
  }

  private answer({ path, body }: TronCall): unknown {
    const [view, method] = path.split('/');
    const all = view === 'wallet' ? this.view() : this.model.blocks;
    const blocks = view === 'wallet' ? all : all.slice(0, Math.max(1, all.length - this.model.solidDepth));
    const at = (height: number) => (height === 0 || height >= this.oldestKept ? blocks[height] : undefined);
    const mined = () =>
      blocks
        .slice(this.oldestKept)
        .flatMap((block) =>
          block.transactions.filter(({ id }) => id === body.value).map((each) => ({ block, each })),
        )[0];

    switch (method) {
      case 'getblockbynum':
        return blockToWire(at(body.num), true);
      case 'getblock':
        if (typeof (body.id_or_num ?? '') !== 'string')
          return { Error: 'class org.tron.core.services.http.JsonFormat$ParseException : Expected string.' };
        return blockToWire(at(Number(body.id_or_num ?? blocks.length - 1)), body.detail);
      case 'getblockbylimitnext': {
        if (body.endNum - body.startNum > 100) return {};
        // It seeks to the start, and counts from the first block that it has.
        const kept = blocks.filter(({ height }) => height >= body.startNum && at(height));
        return { block: kept.slice(0, body.endNum - body.startNum).map((block) => blockToWire(block, true)) };
      }
      case 'gettransactioninfobyblocknum':
        if (!this.hasReceipts(body.num)) return [];
        return at(body.num)?.transactions.map((each) => this.receiptOf(each, at(body.num)!)) ?? [];
      case 'gettransactioninfobyid':
        return mined() && this.hasReceipts(mined()!.block.height)
          ? this.receiptOf(mined()!.each, mined()!.block)
          : {};
      case 'gettransactionbyid':
        return mined() ? bodyOf(mined()!.each) : {};
      case 'getaccount':
        return this.balances.has(body.address)
          ? { address: body.address, balance: this.balances.get(body.address) }
          : {};
      case 'getexchangebyid': {
        const [first, second] =
          this.exchanges.get(body.id)?.map((id) => Buffer.from(id).toString('hex')) ?? [];
        return first ? { exchange_id: body.id, first_token_id: first, second_token_id: second } : {};
      }
      case 'triggerconstantcontract':
        return this.constantCall(body);
      default:
        return undefined;
    }
  }

  private constantCall({ contract_address, function_selector, parameter }: any): object {
    const refusal = (message: string) => ({
      result: { code: 'CONTRACT_VALIDATE_ERROR', message: Buffer.from(message).toString('hex') },
    });
    if (!this.supportsConstant)
      return refusal('Contract validate error : this node does not support constant');
    if (contract_address !== hexOf(USDT)) return refusal('Smart contract is not exist.');
    const value =
      function_selector === 'decimals()' ? 6n : (this.balances.get(`USDT 41${parameter.slice(-40)}`) ?? 0n);
    return {
      result: { result: true },
      constant_result: [value.toString(16).padStart(64, '0')],
      transaction: { ret: [{}] },
    };
  }

  private receiptOf(
    { id, type, value, result, fee, logs, frames, receipt }: TronTransaction,
    block: TronBlock,
  ): object {
    const runsCode = type.endsWith('SmartContract');
    return {
      id,
      fee,
      blockNumber: block.height,
      blockTimeStamp: block.timeMs,
      contractResult: [runsCode ? '0'.repeat(64) : ''],
      contract_address: value.contract_address,
      receipt: { net_fee: fee, result: runsCode ? result : '' },
      log: logs,
      result: runsCode && result !== 'SUCCESS' ? 'FAILED' : '',
      internal_transactions: this.savesInternal ? frames : [],
      ...receipt,
    };
  }
}

function blockToWire(block: TronBlock | undefined, detail: boolean): object {
  if (!block) return {};
  const { id, height, parentId, timeMs, transactions } = block;
  const txTrieRoot = transactions.length > 0 ? transactions[0]!.id : '0'.repeat(64);
  return {
    blockID: id,
    block_header: { raw_data: { number: height, parentHash: parentId, timestamp: timeMs, txTrieRoot } },
    transactions: detail ? transactions.map(bodyOf) : [],
  };
}

function bodyOf({ id, type, value, result, expiration }: TronTransaction): object {
  const contract = [{ parameter: { value, type_url: `type.googleapis.com/protocol.${type}` }, type }];
  return { ret: [{ contractRet: result }], txID: id, raw_data: { contract, expiration } };
}

function withoutZeros(value: any): any {
  if (Array.isArray(value)) return value.map(withoutZeros);
  if (typeof value !== 'object') return value;
  const kept = Object.entries<any>(value).filter(([, each]) => each && each.length !== 0);
  return Object.fromEntries(kept.map(([key, each]) => [key, withoutZeros(each)]));
}
