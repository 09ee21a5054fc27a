import { hash } from 'node:crypto';
import { addressOf, hexOf } from '../../../src/providers/tron/tron-spelling';

const TRANSFER_TOPIC = 'ddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';
export const BLOCK_MS = 3000;

/** The address that a name stands for. Nobody has its key. */
export const tronAddress = (name: string) => addressOf(hash('sha256', name).slice(0, 40));
export const USDT = tronAddress('USDT');

const word = (value: bigint | string) =>
  (typeof value === 'bigint' ? value.toString(16) : hexOf(value).slice(2)).padStart(64, '0');

export interface TronTransaction {
  id: string;
  type: string;
  value: Record<string, unknown>;
  expiration: number;
  result: string;
  fee: bigint;
  logs: object[];
  frames: object[];
  /** Further fields of its receipt, such as `withdraw_amount`. */
  receipt?: object;
}

export interface TronBlock {
  height: number;
  id: string;
  parentId: string;
  timeMs: number;
  transactions: TronTransaction[];
}

export function transferLog(from: string, to: string, amount: bigint, token = USDT): object {
  return {
    address: hexOf(token).slice(2),
    topics: [TRANSFER_TOPIC, word(from), word(to)],
    data: word(amount),
  };
}

export function frame(
  from: string,
  to: string,
  callValue: bigint,
  { note = 'call', tokenId = '', rejected = false } = {},
): object {
  return {
    hash: hash('sha256', from + to),
    caller_address: hexOf(from),
    transferTo_address: hexOf(to),
    callValueInfo: tokenId ? [{}, { callValue, tokenId }] : [{ callValue }],
    note: Buffer.from(note).toString('hex'),
    rejected,
  };
}

/** A chain that runs nothing: each transaction says what it logs and what its contracts send. */
export class TronChain {
  blocks: TronBlock[] = [];
  /** How far the solidified block lies below the head. It is 19 on the real chain. */
  solidDepth = 2;
  private count = 0;

  /** By default its first blocks lie an hour back, so that a test's blocks are not ahead of the clock. */
  constructor(public timeMs = Date.now() - 3_600_000) {
    this.blocks = [
      {
        height: 0,
        id: '0'.repeat(16) + 'a'.repeat(48),
        parentId: 'e'.repeat(64),
        timeMs: 0,
        transactions: [],
      },
    ];
  }

  get height(): number {
    return this.blocks.length - 1;
  }

  transaction(
    type: string,
    from: string,
    value: object,
    more: Partial<TronTransaction> = {},
  ): TronTransaction {
    const id = hash('sha256', `transaction ${this.count++}`);
    const common = { expiration: this.timeMs + 60_000, result: 'SUCCESS', fee: 0n, logs: [], frames: [] };
    return { id, type, value: { ...value, owner_address: hexOf(from) }, ...common, ...more };
  }

  trx(from: string, to: string, amount: bigint, more: Partial<TronTransaction> = {}): TronTransaction {
    return this.transaction('TransferContract', from, { amount, to_address: hexOf(to) }, more);
  }

  call(
    from: string,
    contract: string,
    more: Partial<TronTransaction> = {},
    value: object = {},
  ): TronTransaction {
    return this.transaction(
      'TriggerSmartContract',
      from,
      { data: 'c0ffee00', contract_address: hexOf(contract), ...value },
      more,
    );
  }

  usdt(from: string, to: string, amount: bigint, more: Partial<TronTransaction> = {}): TronTransaction {
    const logs = more.result ? [] : [transferLog(from, to, amount)];
    return this.call(from, USDT, { logs, ...more }, { data: `a9059cbb${word(to)}${word(amount)}` });
  }

  mine(...transactions: TronTransaction[]): TronBlock {
    const height = this.blocks.length;
    const id = height.toString(16).padStart(16, '0') + hash('sha256', `block ${this.count++}`).slice(16);
    const block = {
      height,
      id,
      parentId: this.blocks.at(-1)!.id,
      timeMs: (this.timeMs += BLOCK_MS),
      transactions,
    };
    this.blocks.push(block);
    return block;
  }

  mineEmpty(count: number): void {
    for (let mined = 0; mined < count; mined++) this.mine();
  }

  rewind(depth: number): void {
    this.blocks = this.blocks.slice(0, -depth);
  }
}
