import { segwitAddress } from '../../support/bitcoin/coin-chain';
import { type Mint, SOL, type Wallet } from '../../support/solana/vm-chain';
import { tronAddress } from '../../support/tron/tron-chain';
import { watchAs } from '../../support/deposits';
import type { StandIns } from '../support/stand-ins';
import { SOLANA_MINT } from './chains';
import type { Replica } from './program';

const BITCOIN_WALLET = segwitAddress('wallet');
const TRON_WALLET = tronAddress('wallet');
const TRON_STRANGER = tronAddress('stranger');

interface SolanaParties {
  stranger: Wallet;
  wallet: Wallet;
  mint: Mint;
}

/** A withdrawal from two addresses of the hot wallet to a customer, which is a deposit with two senders. */
export async function withdrawToCustomer(api: Replica, { bitcoin: { model } }: StandIns): Promise<void> {
  const [to, ...hot] = ['customer', 'hot 1', 'hot 2'].map((name) => segwitAddress(name));
  await api.watch('bitcoin', to!);
  for (const address of hot) await watchAs(api, 'HOUSE', 'bitcoin', address);
  const funding = hot.map((address) => model.payment({ address, amount: 30_000n }));
  const payment = model.transaction(
    funding.flatMap(({ outputs }) => outputs),
    [{ address: to!, amount: 59_000n }],
  );
  await api.post('watched-transactions', {
    chainId: 'bitcoin',
    txHash: payment.txid,
    inputs: funding.map(({ txid }) => `${txid}:0`),
    withdrawals: [{ reference: 'withdrawal 2', to, asset: 'BTC', amount: '0.00059' }],
  });
  model.mine(funding);
  model.mine([payment]);
  model.mineEmpty(1);
  await api.when('withdrawals?status=PAID', ({ items }) => items.length === 1);
  await api.when('deposits?chainId=bitcoin&status=CREDITED', ({ items }) => items.length === 1);
}

/** A deposit, a watched withdrawal with change, a deposit that is only seen, and a reconciliation that waits for it. */
export async function useBitcoin(api: Replica, { bitcoin: { model } }: StandIns): Promise<void> {
  await api.watch('bitcoin', BITCOIN_WALLET);
  const deposit = model.payment({ address: BITCOIN_WALLET, amount: 100_000n });
  const withdrawal = model.transaction(deposit.outputs, [
    { address: segwitAddress('payee'), amount: 60_000n },
    { address: BITCOIN_WALLET, amount: 39_000n },
  ]);
  const watch = await api.post('watched-transactions', {
    chainId: 'bitcoin',
    txHash: withdrawal.txid,
    inputs: [`${deposit.txid}:0`],
  });
  model.mine([deposit]);
  model.mine([withdrawal]);
  model.mine([model.payment({ address: BITCOIN_WALLET, amount: 7_000n })]);
  await api.when(`watched-transactions/${watch.id}`, ({ status }) => status === 'CONFIRMED');
  await api.when('chains/bitcoin', ({ confirmedHeight }) => confirmedHeight === model.height - 1);

  const { id } = await api.post('chains/bitcoin/reconciliations', {});
  await api.when(`reconciliations/${id}`, ({ blockHeight }) => blockHeight === model.height);
}

/** Deposits of the coin and a token, a watched withdrawal with its fee, and a deposit that is only seen. */
export async function useTron(api: Replica, { tron }: StandIns): Promise<void> {
  const { model } = tron;
  model.mineEmpty(3);
  await api.when('chains/tron', ({ confirmedHeight }) => confirmedHeight === 1);
  await api.watch('tron', TRON_WALLET);
  const withdrawal = model.usdt(TRON_WALLET, TRON_STRANGER, 2_000_000n, { fee: 345_000n });
  model.mine(
    model.trx(TRON_STRANGER, TRON_WALLET, 9_000_000n),
    model.usdt(TRON_STRANGER, TRON_WALLET, 5_000_000n),
  );
  model.mine(withdrawal);
  model.mineEmpty(1);
  model.mine(model.usdt(TRON_STRANGER, TRON_WALLET, 1_000_000n));
  const watch = await api.post('watched-transactions', {
    chainId: 'tron',
    txHash: withdrawal.id,
    expiration: withdrawal.expiration,
  });
  await api.when(`watched-transactions/${watch.id}`, ({ status }) => status === 'CONFIRMED');
  await api.when('chains/tron', ({ confirmedHeight }) => confirmedHeight === model.height - model.solidDepth);

  // Only a chain that is not up can be resumed, as this one is later.
  tron.onRequest = () => ({ status: 503 });
  await api.when('chains/tron', ({ status }) => status === 'DOWN');
}

/** The token must exist before the program checks its decimals. */
export async function mintOnSolana({ solana: { model } }: StandIns): Promise<SolanaParties> {
  const [stranger, wallet] = [await model.wallet(100n * SOL), await model.wallet()];
  const mint = await model.mint(stranger);
  if (mint.address !== SOLANA_MINT) throw new Error(`Set SOLANA_MINT to ${mint.address}.`);
  model.mine();
  return { stranger, wallet, mint };
}

/** Deposits of the coin and a token after a skipped slot, and a watched withdrawal with its fee. */
export async function useSolana(
  api: Replica,
  { solana: { model } }: StandIns,
  { stranger, wallet, mint }: SolanaParties,
): Promise<void> {
  await api.watch('solana', wallet.address);
  await model.send(stranger, [
    model.pay(stranger, wallet.address, 2n * SOL),
    ...(await model.deposit(stranger, wallet.address, mint, 3_000_000n)),
  ]);
  model.mine(1);
  const txHash = await model.send(wallet, [model.pay(wallet, stranger.address, SOL)]);
  model.mine();
  const watch = await api.post('watched-transactions', {
    chainId: 'solana',
    txHash,
    lastValidBlockHeight: 150,
  });
  await api.when(`watched-transactions/${watch.id}`, ({ status }) => status === 'CONFIRMED');
  await api.when('chains/solana', ({ confirmedHeight }) => confirmedHeight === model.slot);
}

/** What happens while the service is down: more deposits, and enough blocks to make all of them final. */
export function moveOtherFamiliesOn({ bitcoin, tron }: StandIns): void {
  bitcoin.model.mine([bitcoin.model.payment({ address: BITCOIN_WALLET, amount: 8_000n })]);
  bitcoin.model.mineEmpty(1);
  tron.model.mine(tron.model.trx(TRON_STRANGER, TRON_WALLET, 4_000_000n));
  tron.model.mineEmpty(2);
}
