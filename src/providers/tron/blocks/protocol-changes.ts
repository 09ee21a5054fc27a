import { z } from 'zod';
import { parseAnswer } from '../../provider-error';
import { addressSchema, amountSchema, type Body, coinsIn, type Receipt } from '../node/wire';

/** TRX that enters or leaves an address's spendable balance without a transfer. */
export interface ProtocolChange {
  /** Its 40 hex digits. */
  address: string;
  /** Below zero where the balance falls. */
  amount: bigint;
  /** A contract did it, which only some nodes show. */
  isInternal?: boolean;
  /** The amount is TRX only if the built-in exchange with this id trades TRX. */
  exchangeId?: number;
}

/** What the built-in exchanges call TRX: `_`, in hex. */
export const TRX_TOKEN_ID = '5f';

const NOTES_THAT_STAKE = /^freeze(BalanceV2)?For/;
/** Unstaking in Stake 2.0 frees nothing yet. Its TRX comes back with a later withdrawal. */
const NOTES_THAT_RELEASE = /^(unfreezeFor|withdrawExpireUnfreeze|withdrawReward$)/;

const ownedSchema = z.object({ owner_address: addressSchema });
const stakeSchema = z.object({ frozen_balance: amountSchema });
const purchaseSchema = z.object({ to_address: addressSchema, amount: amountSchema });
const tradeSchema = z.object({ exchange_id: z.int(), token_id: z.string(), quant: amountSchema });
const newExchangeSchema = z.object({
  first_token_id: z.string(),
  first_token_balance: amountSchema,
  second_token_id: z.string(),
  second_token_balance: amountSchema,
});

/** For a transaction that succeeded. */
export function protocolChangesOf(body: Body, receipt: Receipt): ProtocolChange[] {
  return [...ownChangesOf(body, receipt), ...internalChangesOf(receipt)].filter(
    ({ amount }) => amount !== 0n,
  );
}

function ownChangesOf({ raw_data: { contract } }: Body, receipt: Receipt): ProtocolChange[] {
  const [{ type, parameter }] = contract;
  const read = <T>(schema: z.ZodType<T>): T => parseAnswer(schema, parameter.value, 'transaction');
  const ofSender = (amount: bigint, exchangeId?: number): ProtocolChange[] => [
    { address: read(ownedSchema).owner_address, amount, exchangeId },
  ];
  /** A trade names one of its exchange's two tokens, and the receipt has the amount of the other. */
  const ofTrade = (signOfNamed: bigint, other: bigint): ProtocolChange[] => {
    const { exchange_id, token_id, quant } = read(tradeSchema);
    return token_id === TRX_TOKEN_ID ? ofSender(signOfNamed * quant) : ofSender(other, exchange_id);
  };

  switch (type) {
    case 'FreezeBalanceContract':
    case 'FreezeBalanceV2Contract':
      return ofSender(-read(stakeSchema).frozen_balance);
    case 'UnfreezeBalanceContract':
      return ofSender(receipt.unfreeze_amount);
    // Each of these also pays out what was unstaked earlier, and has waited long enough.
    case 'UnfreezeBalanceV2Contract':
    case 'CancelAllUnfreezeV2Contract':
    case 'WithdrawExpireUnfreezeContract':
      return ofSender(receipt.withdraw_expire_amount);
    case 'WithdrawBalanceContract':
      return ofSender(receipt.withdraw_amount);
    case 'ParticipateAssetIssueContract': {
      const { to_address: issuer, amount } = read(purchaseSchema);
      return [...ofSender(-amount), { address: issuer, amount }];
    }
    case 'ExchangeCreateContract': {
      const pair = read(newExchangeSchema);
      if (pair.first_token_id === TRX_TOKEN_ID) return ofSender(-pair.first_token_balance);
      return pair.second_token_id === TRX_TOKEN_ID ? ofSender(-pair.second_token_balance) : [];
    }
    case 'ExchangeInjectContract':
      return ofTrade(-1n, -receipt.exchange_inject_another_amount);
    case 'ExchangeWithdrawContract':
      return ofTrade(1n, receipt.exchange_withdraw_another_amount);
    case 'ExchangeTransactionContract':
      return ofTrade(-1n, receipt.exchange_received_amount);
    default:
      return [];
  }
}

/** The change is always the caller's. Where a contract destroys itself, the transfer to its heir includes what was released. */
function internalChangesOf({ internal_transactions: frames }: Receipt): ProtocolChange[] {
  return frames.flatMap((frame) => {
    const value = coinsIn(frame);
    if (frame.rejected || !value) return [];
    const note = Buffer.from(frame.note, 'hex').toString();
    const isStake = NOTES_THAT_STAKE.test(note);
    if (!isStake && !NOTES_THAT_RELEASE.test(note)) return [];
    const address = parseAnswer(addressSchema, frame.caller_address, 'internal transaction');
    const amount = parseAnswer(amountSchema, value, 'internal transaction');
    return { address, amount: isStake ? -amount : amount, isInternal: true };
  });
}
