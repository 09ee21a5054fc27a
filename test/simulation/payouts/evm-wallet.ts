import type { Hex } from 'viem';
import { type PrivateKeyAccount, privateKeyToAccount } from 'viem/accounts';
import { encodeFunctionData, keccak256, parseAbi, toHex } from 'viem/utils';
import {
  MODEL_TOKEN,
  type ModelBlock,
  type ModelChain,
  type ModelTransaction,
} from '../../support/model-chain';
import { MODEL_CHAIN_ID } from '../../support/model-node';
import type { Faults, Random, World } from '../random';
import { PAYEE_CUSTOMER } from '../traffic';
import { Pool } from './pool';
import type { Owed, Signed, Wallet } from './wallet';

const BATCH_CONTRACT = `0x${'b7'.repeat(20)}`;
const CALLS = parseAbi([
  'function transfer(address to, uint256 amount)',
  'function pay(address[] payees, uint256[] amounts)',
]);
const GAS = { plain: 21_000n, call: 60_000n };
const DECIMALS = { T: 6, ETH: 18 };

interface Host {
  chain: ModelChain;
  deadForks: ModelBlock[][];
  assets: ('T' | 'ETH')[];
}

/** Three keys, which pay the coin, the token, or a batch of either through a contract. */
export class EvmWallet implements Wallet<ModelTransaction> {
  readonly hasNonces = true;
  readonly payees = [`0x${'d1'.repeat(20)}`, `0x${'d2'.repeat(20)}`, PAYEE_CUSTOMER];
  readonly addresses: string[];
  readonly decimals: Record<string, number>;
  readonly pool: Pool<ModelTransaction>;
  private readonly keys = new Map<string, { account: PrivateKeyAccount; nextNonce: number }>();
  private readonly chain: ModelChain;
  private readonly random: Random;
  private readonly faults: Faults;
  private signedCount = 0n;

  constructor({ faults, stream }: World, { chain, deadForks, assets }: Host, finality: number) {
    [this.chain, this.random, this.faults] = [chain, stream('wallet'), faults];
    for (const index of [1, 2, 3]) {
      const account = privateKeyToAccount(keccak256(toHex(`hot wallet ${index}`)));
      this.keys.set(account.address.toLowerCase(), { account, nextNonce: 0 });
    }
    this.addresses = [...this.keys.keys()];
    this.decimals = Object.fromEntries(assets.map((symbol) => [symbol, DECIMALS[symbol]]));
    const mine = (transactions: ModelTransaction[]) => chain.mine(...transactions);
    this.pool = new Pool({ chain, deadForks, finality, mine }, stream('miners'));
  }

  async sign(owed: Owed[], rival?: Signed<ModelTransaction>): Promise<Signed<ModelTransaction>> {
    const from = rival?.transaction.sent!.by ?? this.random.pick(this.addresses);
    const key = this.keys.get(from)!;
    const nonce = rival?.transaction.signed!.nonce ?? key.nextNonce++;
    const call = callFor(owed, from);
    const gas = call.data === '0x' ? GAS.plain : GAS.call;
    const isReverted = call.data !== '0x' && this.faults.fires('reverted payout', this.random, 0.1);
    const skipped =
      owed.length > 1 && this.faults.fires('skipped payee', this.random, 0.3) && this.random.pick(owed).to;
    const pays = isReverted ? [] : owed.filter(({ to }) => to !== skipped);

    // Each offers more than the last, so no two have one hash.
    const maxFeePerGas = ++this.signedCount;
    const raw = await key.account.signTransaction({
      chainId: MODEL_CHAIN_ID,
      nonce,
      gas,
      maxFeePerGas,
      ...call,
    });
    const hash = keccak256(raw);
    // The contract pays the coin from its own funds, and the token by an allowance.
    const payments = pays.map(({ to, asset, rawAmount }) => ({
      asset: asset as 'T' | 'ETH',
      from: asset === 'ETH' && owed.length > 1 ? BATCH_CONTRACT : from,
      to,
      amount: rawAmount,
    }));
    const signed = { nonce, to: call.to, input: call.data, isReverted };
    return {
      raw,
      hash,
      transaction: { hash, payments, sent: { by: from, fee: gas }, signed },
      owed,
      pays,
      spends: [`${from} ${nonce}`],
      follows: nonce > 0 ? `${from} ${nonce - 1}` : undefined,
      selfContained: owed.length > 1 || undefined,
    };
  }

  send(signed: Signed<ModelTransaction>): void {
    this.pool.add(signed);
    this.chain.offer(signed.transaction);
  }
}

function callFor(owed: Owed[], sender: string): { to: Hex; data: Hex; value?: bigint } {
  const [first] = owed;
  if (!first) return { to: sender as Hex, data: '0x' };
  if (owed.length > 1) {
    const args = [owed.map(({ to }) => to as Hex), owed.map(({ rawAmount }) => rawAmount)] as const;
    return { to: BATCH_CONTRACT as Hex, data: encodeFunctionData({ abi: CALLS, functionName: 'pay', args }) };
  }
  const args = [first.to as Hex, first.rawAmount] as const;
  if (first.asset === 'ETH') return { to: args[0], data: '0x', value: args[1] };
  return { to: MODEL_TOKEN as Hex, data: encodeFunctionData({ abi: CALLS, functionName: 'transfer', args }) };
}
