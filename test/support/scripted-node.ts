import { type Hex, pad, toEventSelector, toHex } from 'viem';
import { type RpcCall, RpcError, RpcServer } from './rpc-server';

export const SCRIPTED_HEIGHT = 5;
const HEAD = 8;

export interface ScriptedLog {
  address: string;
  topics: string[];
  data: string;
}

/** A transaction as one network's node shows it. Fields that are left out get ordinary values. */
export interface Script {
  transaction: { from: string; to: string; [field: string]: unknown };
  receipt?: object;
  logs?: ScriptedLog[];
  /** Null if traces leave the transaction out. By default it is a call of the transaction's `value`. */
  trace?: object | null;
}

export function logOf(address: string, event: string, indexed: string[], ...words: number[]): ScriptedLog {
  return {
    address,
    topics: [toEventSelector(event), ...indexed.map((each) => pad(each as Hex))],
    data: `0x${words.map((word) => toHex(word, { size: 32 }).slice(2)).join('')}`,
  };
}

export function transferLog(contract: string, from: string, to: string, amount: number): ScriptedLog {
  return logOf(contract, 'Transfer(address,address,uint256)', [from, to], amount);
}

/** What Gnosis's block reward contract logs when the bridge has it mint xDAI. */
export function bridgeMintLog(
  to: string,
  amount: number,
  contract = '0x481c034c6d9441db23ea48de68bcae812c5d39ba',
): ScriptedLog {
  const bridge = '0x7301cfa0e1756b71869e93d4e4dca5c7d0eb0aa6';
  return logOf(contract, 'AddedReceiver(uint256,address,address)', [to, bridge], amount);
}

export const blockHashAt = (height: number): string => toHex(0xb000 + height, { size: 32 });
export const txHashAt = (position: number): string => toHex(0x7000 + position, { size: 32 });

/** An EVM node whose blocks are empty, but for one that is written out by hand. */
export class ScriptedNode extends RpcServer {
  constructor(
    private readonly chainId: number,
    private readonly scripts: Script[],
    /** Fields that every block has, and those of the scripted one. */
    private readonly fields: { all?: object; scripted?: object } = {},
  ) {
    super();
  }

  protected answer({ method, params: [first, second] }: RpcCall): unknown {
    const position = this.scripts.findIndex((_script, each) => txHashAt(each) === first);
    const positions = first === blockHashAt(SCRIPTED_HEIGHT) ? [...this.scripts.keys()] : [];
    switch (method) {
      case 'eth_chainId':
        return toHex(this.chainId);
      case 'eth_blockNumber':
        return toHex(HEAD);
      case 'eth_call':
        return pad('0x06');
      case 'eth_getBlockByNumber':
        return this.block(first.startsWith('0x') ? Number(first) : HEAD, second);
      case 'eth_getBlockByHash':
        return this.block(Number(first) - Number(blockHashAt(0)), second);
      case 'eth_getTransactionByHash':
        return position < 0 ? null : this.transaction(position);
      case 'eth_getTransactionReceipt':
        return position < 0 ? null : this.receipt(position);
      case 'eth_getBlockReceipts':
        return positions.map((each) => this.receipt(each));
      case 'eth_getLogs':
        return this.logsMatching(first);
      case 'debug_traceBlockByHash':
        // As on zkSync and on older nodes, only its position tells whose a trace is.
        return positions.flatMap((each) => (this.trace(each) ? { result: this.trace(each) } : []));
      case 'debug_traceTransaction':
        return this.trace(position);
      default:
        throw new RpcError(-32601, 'method not found');
    }
  }

  private block(height: number, full: boolean) {
    const isScripted = height === SCRIPTED_HEIGHT;
    const positions = isScripted ? [...this.scripts.keys()] : [];
    return {
      number: toHex(height),
      hash: blockHashAt(height),
      parentHash: blockHashAt(height - 1),
      timestamp: toHex(1_700_000_000 + height),
      transactions: positions.map((each) => (full ? this.transaction(each) : txHashAt(each))),
      ...this.fields.all,
      ...(isScripted && this.fields.scripted),
    };
  }

  private place(position: number) {
    return {
      blockNumber: toHex(SCRIPTED_HEIGHT),
      blockHash: blockHashAt(SCRIPTED_HEIGHT),
      transactionIndex: toHex(position),
    };
  }

  private transaction(position: number) {
    const ordinary = { hash: txHashAt(position), type: '0x2', nonce: '0x0', value: '0x0', input: '0x' };
    return { ...ordinary, ...this.place(position), ...this.scripts[position]!.transaction };
  }

  private receipt(position: number) {
    const { logs = [], receipt } = this.scripts[position]!;
    const { hash, from, to, type } = this.transaction(position);
    const place = { ...this.place(position), transactionHash: hash };
    return {
      ...place,
      ...{ from, to, type, status: '0x1', gasUsed: toHex(30_000), effectiveGasPrice: '0x1' },
      logs: logs.map((log, index) => ({ ...log, ...place, logIndex: toHex(100 * position + index) })),
      ...receipt,
    };
  }

  private trace(position: number) {
    const { from, to, value } = this.transaction(position);
    const { trace = { type: 'CALL', from, to, value } } = this.scripts[position]!;
    return trace;
  }

  private logsMatching({ address, fromBlock, toBlock, blockHash }: any) {
    const isAsked = blockHash
      ? blockHash === blockHashAt(SCRIPTED_HEIGHT)
      : Number(fromBlock) <= SCRIPTED_HEIGHT && SCRIPTED_HEIGHT <= Number(toBlock);
    const logs = isAsked ? this.scripts.flatMap((_script, each) => this.receipt(each).logs) : [];
    return logs.filter((log) => address.includes(log.address));
  }
}
