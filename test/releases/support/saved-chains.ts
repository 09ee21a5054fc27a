import { type Address, lamports } from '@solana/kit';
import type { CoinBlock, CoinChain } from '../../support/bitcoin/coin-chain';
import type { ModelChain } from '../../support/model-chain';
import type { VmBlock, VmChain } from '../../support/solana/vm-chain';

/** Blocks as JSON, in which a bigint is a text such as `12n`. */
export function saveBlocks(blocks: object[]): object[] {
  return JSON.parse(
    JSON.stringify(blocks, (_key, value) => (typeof value === 'bigint' ? `${value}n` : value)),
  );
}

export function loadBlocks<Block>(saved: object[]): Block[] {
  return JSON.parse(JSON.stringify(saved), (_key, value) =>
    typeof value === 'string' && /^\d+n$/.test(value) ? BigInt(value.slice(0, -1)) : value,
  );
}

export function loadModelChain(chain: ModelChain, saved: object[]): void {
  chain.blocks = loadBlocks(saved);
  // The recording of 0.1.0 has amounts as plain digits.
  for (const payment of chain.blocks.flatMap((block) => block.transactions).flatMap((each) => each.payments))
    payment.amount = BigInt(String(payment.amount));
}

export function loadCoinChain(chain: CoinChain, saved: object[]): void {
  chain.blocks = loadBlocks<CoinBlock>(saved);
  const transactions = chain.blocks.flatMap((block) => block.transactions);
  const outputsOf = new Map(transactions.map(({ txid, outputs }) => [txid, outputs]));
  // The model takes a coin for spent if an input is that very object.
  for (const each of transactions)
    each.inputs = each.inputs.map((input) => outputsOf.get(input.txid)?.[input.vout] ?? input);
  for (const block of chain.blocks) chain.byHash.set(block.hash, block);
}

export interface SavedVmChain {
  blocks: object[];
  /** Those that its transactions name, such as mints. Their data is in base64. */
  accounts: { address: Address; programAddress: Address; lamports: string; data: string }[];
}

export function saveVmChain({ blocks, vm }: VmChain): SavedVmChain {
  const named = new Set(
    blocks.flatMap((block) => block.transactions).flatMap(({ keys }) => keys as Address[]),
  );
  const accounts = [...named].flatMap((address) => {
    const account = vm.getAccount(address);
    if (!account.exists || account.executable) return [];
    const data = Buffer.from(account.data).toString('base64');
    return { address, programAddress: account.programAddress, lamports: String(account.lamports), data };
  });
  return { blocks: saveBlocks(blocks), accounts };
}

export function loadVmChain({ blocks, vm }: VmChain, saved: SavedVmChain): void {
  blocks.splice(0, Infinity, ...loadBlocks<VmBlock>(saved.blocks));
  for (const account of saved.accounts) {
    const data = Buffer.from(account.data, 'base64');
    const balance = lamports(BigInt(account.lamports));
    vm.setAccount({ ...account, lamports: balance, data, space: BigInt(data.length), executable: false });
  }
}
