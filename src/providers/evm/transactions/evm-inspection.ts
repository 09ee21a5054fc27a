import { type Asset, entriesOf, isListed, unlistedAsset } from '../../../domain';
import type { Call } from '../../call';
import type { Inspection } from '../../inspection';
import { orProviderError, ProviderError } from '../../provider-error';
import { answerFrom } from '../checking/endpoint-answer';
import { PLAIN_TRANSFER_GAS } from '../coin/coin-payments';
import type { EvmEndpoint } from '../evm-endpoint';
import { isTransfer } from '../node/log';
import { conflictingBlock, malformedTransfer } from '../node/unreadable';
import type { Receipt } from '../node/wire';
import { zeroPaymentIn } from '../tokens/token-payments';
import { type CallingTransaction, parseTransaction } from './request';

const UNTRACED = 'Coins that contracts sent are not shown, since the provider cannot trace this transaction.';

/** Shows what one transaction moved, from its receipt and its trace, as a checker would. */
export async function inspectOnEvm(
  endpoint: EvmEndpoint,
  txHash: string,
  listed: Asset[],
  call: Call,
): Promise<Inspection> {
  const { node, receipts } = endpoint;
  const [[receipt], answer] = await Promise.all([
    receipts.ofTransactions([txHash], call),
    node.ask({ method: 'eth_getTransactionByHash', params: [txHash] }, call),
  ]);
  const transaction = parseTransaction(answer, txHash);
  if (!receipt) return { state: transaction ? 'PENDING' : 'UNKNOWN' };

  const needsTrace =
    endpoint.chain.traces &&
    listed.some(({ native }) => native) &&
    receipt.status !== 0 &&
    receipt.gasUsed !== PLAIN_TRANSFER_GAS;
  const [[header], traced] = await Promise.all([
    node.headers([receipt.blockNumber], call),
    needsTrace
      ? orProviderError(endpoint.tracer.traceTransaction(transaction ?? { hash: txHash }, call))
      : undefined,
  ]);
  const trace = traced instanceof ProviderError ? undefined : traced;
  if (header?.hash !== receipt.blockHash) throw conflictingBlock(receipt.blockNumber);

  const assets = [...listed, ...unlistedIn(receipt, listed)];
  const shown = { receipt, transaction: transaction ?? { hash: txHash }, trace };
  const moved = answerFrom(shown, header, { questions: [], assets, anchor: null }, 'quick', endpoint.dialect);
  if (!moved) throw malformedTransfer(header.number);

  const place = { txHash, blockHeight: header.number, blockHash: header.hash };
  const zeros = zeroPayments(receipt, transaction, assets).flatMap((payment) =>
    entriesOf({ ...payment, ...place, amount: 0n, memo: null, blockTimeMs: null }, 0, 0),
  );
  return {
    state: receipt.status === 0 ? 'FAILED' : 'MINED',
    ...place,
    entries: moved.entries.filter(({ asset }) => isListed(asset)),
    ignored: [...moved.entries.filter(({ asset }) => !isListed(asset)), ...zeros],
    caveat: needsTrace && !trace ? UNTRACED : null,
  };
}

/** Null stands for the coin. */
function unlistedIn({ logs }: Receipt, listed: Asset[]): Asset[] {
  const contracts = new Set<string | null>([null]);
  for (const log of logs) if (isTransfer(log)) contracts.add(log.address);
  for (const { contract } of listed) contracts.delete(contract);
  return [...contracts].map(unlistedAsset);
}

function zeroPayments(
  { status, logs }: Receipt,
  transaction: CallingTransaction | undefined,
  assets: Asset[],
): { asset: Asset; from: string | null; to: string | null }[] {
  if (status === 0) return [];
  const byContract = new Map(assets.map((asset) => [asset.contract, asset]));
  const ofTokens = logs.flatMap((log) => {
    const [asset, parties] = [byContract.get(log.address), zeroPaymentIn(log)];
    return asset && parties ? { asset, ...parties } : [];
  });
  const coin = byContract.get(null);
  if (!coin || transaction?.input !== '0x' || transaction.value) return ofTokens;
  return [...ofTokens, { asset: coin, from: transaction.from ?? null, to: transaction.to ?? null }];
}
