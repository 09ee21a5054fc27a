import { z } from 'zod';
import { parseAnswer, ProviderError } from '../../provider-error';
import { addressSchema, amountSchema, type Body, callValueSchema, coinsIn, type Receipt } from '../node/wire';
import { digitsOf } from '../tron-spelling';
import { type ProtocolChange, protocolChangesOf } from './protocol-changes';

// Addresses here are their 40 hex digits, since spelling them all as `T…` would take longer than reading the block.

export interface Move {
  /** Null for TRX. */
  contract: string | null;
  /** Null for what is minted, and `to` for what is burnt. */
  from: string | null;
  to: string | null;
  amount: bigint;
  /** A contract sent the coins, which only some nodes show. */
  isInternal?: boolean;
}

export interface Transaction {
  id: string;
  sender: string | null;
  /** The transaction's result, if that is not success. A failed one has moved nothing. */
  failure: string | null;
  fee: bigint;
  /** The contract that the transaction calls or creates. */
  called: string | null;
  /** In the order that numbers them. Amounts of zero are among them. */
  moves: Move[];
  changes: ProtocolChange[];
  /** Contracts that logged a Transfer in a shape that does not say who got what. */
  oddTokens: string[];
  /** Whether the node keeps internal transactions, where this one shows it. */
  showsInternal: boolean | undefined;
}

const TRANSFER_TOPIC = 'ddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';
const WORD = /^[0-9a-f]{64}$/i;
/** Other notes, such as a delegation's, carry a staked amount that reaches no other address. */
const NOTES_THAT_PAY = ['call', 'create', 'suicide'].map((note) => Buffer.from(note).toString('hex'));
const TYPES_THAT_RUN_CODE = ['TriggerSmartContract', 'CreateSmartContract'];
/** The zero values of two enums, as java-tron spells them. A node leaves them out, but a gateway may not. */
const UNSET_RESULTS = ['DEFAULT', 'SUCESS'];

export const senderSchema = z.object({ owner_address: addressSchema });
export const transferSchema = z.object({ to_address: addressSchema, amount: amountSchema });
export const triggerSchema = z.object({
  contract_address: addressSchema,
  call_value: callValueSchema,
  data: z.string().default(''),
});
const creationSchema = z.object({ new_contract: z.object({ call_value: callValueSchema }) });

export function decodeTransaction(body: Body, receipt: Receipt): Transaction {
  const [{ parameter }] = body.raw_data.contract;
  const sender = senderSchema.safeParse(parameter.value).data?.owner_address ?? null;
  const { called, move } = ownMoveOf(body, receipt);
  const failure = failureOf(body, receipt);
  const common = { id: body.txID, sender, failure, fee: receipt.fee, called };
  if (failure !== null) return { ...common, moves: [], changes: [], oddTokens: [], showsInternal: undefined };

  const transfers = receipt.log.filter(({ topics }) => topics[0] === TRANSFER_TOPIC);
  return {
    ...common,
    moves: [
      ...(move ? [{ contract: null, from: sender, ...move }] : []),
      ...internalMovesOf(receipt),
      ...transfers.filter(isPlain).map(({ address, topics: [, from = '', to = ''], data }) => ({
        contract: address,
        from: partyOf(from),
        to: partyOf(to),
        amount: BigInt(`0x${data}`),
      })),
    ],
    changes: protocolChangesOf(body, receipt),
    oddTokens: transfers.filter((log) => !isPlain(log)).map(({ address }) => address),
    showsInternal: showsInternal(receipt, called),
  };
}

/** Goes by the contract's type, since a TRC-10 transfer has the same fields as one of TRX. */
function ownMoveOf(
  body: Body,
  receipt: Receipt,
): { called: string | null; move?: Pick<Move, 'to' | 'amount'> } {
  const [
    {
      type,
      parameter: { value },
    },
  ] = body.raw_data.contract;
  const paying = (called: string, amount: bigint): ReturnType<typeof ownMoveOf> => ({
    called,
    move: amount > 0n ? { to: called, amount } : undefined,
  });
  switch (type) {
    case 'TransferContract': {
      const { to_address: to, amount } = parseAnswer(transferSchema, value, 'transfer');
      return { called: null, move: { to, amount } };
    }
    case 'TriggerSmartContract': {
      const { contract_address: called, call_value: amount } = parseAnswer(triggerSchema, value, 'call');
      return paying(called, amount);
    }
    case 'CreateSmartContract': {
      const amount = parseAnswer(creationSchema, value, 'creation').new_contract.call_value;
      if (amount === 0n && !receipt.contract_address) return { called: null };
      return paying(parseAnswer(addressSchema, receipt.contract_address, 'creation'), amount);
    }
    default:
      return { called: null };
  }
}

/**
 * Only a contract's code can fail once it is mined. Nodes check `contractRet` for no other transaction, so there it
 * may say anything.
 */
function failureOf({ ret, raw_data }: Body, receipt: Receipt): string | null {
  const runsCode = TYPES_THAT_RUN_CODE.includes(raw_data.contract[0].type);
  const results = [
    ...(runsCode ? [ret[0]?.contractRet, receipt.receipt?.result] : ['SUCCESS']),
    receipt.result,
  ].filter((each): each is string => each !== undefined && !UNSET_RESULTS.includes(each));
  const failure = results.find((result) => result !== 'SUCCESS');
  if (failure === undefined ? results.length === 0 : results.includes('SUCCESS'))
    throw new ProviderError('bad_data', 'Provider does not say clearly whether a transaction succeeded.');
  return failure === undefined ? null : failure.replace(/\W/g, '').slice(0, 40);
}

function internalMovesOf({ internal_transactions: frames }: Receipt): Move[] {
  return frames.flatMap((frame) => {
    const { caller_address, transferTo_address, note, rejected } = frame;
    const value = coinsIn(frame);
    if (rejected || !value || !NOTES_THAT_PAY.includes(note)) return [];
    const from = parseAnswer(addressSchema, caller_address, 'internal transaction');
    const to = parseAnswer(addressSchema, transferTo_address, 'internal transaction');
    const amount = parseAnswer(amountSchema, value, 'internal transaction');
    return from === to ? [] : { contract: null, from, to, amount, isInternal: true };
  });
}

/** Only a call from one contract to another can make a second contract log, and a node lists every such call or none. */
function showsInternal(
  { internal_transactions: frames, log }: Receipt,
  called: string | null,
): boolean | undefined {
  if (frames.length > 0) return true;
  return called !== null && log.some(({ address }) => address !== called) ? false : undefined;
}

function isPlain({ topics, data }: Receipt['log'][number]): boolean {
  return topics.length === 3 && [...topics, data].every((word) => WORD.test(word));
}

function partyOf(word: string): string | null {
  const digits = digitsOf(word);
  return /^0+$/.test(digits) ? null : digits;
}
