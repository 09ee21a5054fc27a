import type { Api } from '../support/api';
import type { ModelBlock, ModelPayment } from '../support/model-chain';

/**
 * Plays an admin who looks held transfers up on the chain. It settles only what no balance can, so that a dispute
 * without a cause stays open and fails the run.
 */
export async function settleByHand(api: Api, blocks: ModelBlock[]): Promise<void> {
  const held = [...(await api.transfers('hold=DISPUTED')), ...(await api.transfers('hold=AWAITING_BALANCE'))];
  for (const { id, hold, blockHeight, blockHash, txHash, address, direction, rawAmount } of held) {
    const block = blocks[blockHeight];
    const transaction = block?.transactions.find(({ hash }) => hash === txHash);
    if (block?.hash !== blockHash || !transaction) continue;
    const isIt = ({ from, to, amount }: ModelPayment) =>
      (direction === 'INBOUND' ? to : from) === address && String(amount) === rawAmount;
    const settle = (status: string) =>
      api.request('POST', `transfers/${id}/settle`, { status, reason: 'Looked up' });

    const coins = block!.transactions
      .flatMap(({ payments }) => payments)
      .filter(({ asset }) => asset === 'ETH');
    const undone = block!.transactions.flatMap((each) => each.undone ?? []);
    // A coin that was passed on proves nothing if it went in a circle, or to an address with an undone call.
    const passedOn = coins.some(({ from, to }) => from === address && to !== address);
    if (transaction.undone?.some(isIt)) await settle('REVERTED');
    else if (
      transaction.payments.some(isIt) &&
      passedOn &&
      (hold === 'AWAITING_BALANCE' || undone.length > 0)
    )
      await settle('CONFIRMED');
  }
}
