import type { Asset } from '../../../domain';
import type { RequestedPayment, TransactionRequest } from '../../transactions/execution';
import { isAddress } from '../solana-spelling';
import { ASSOCIATED_TOKEN_PROGRAM, associatedAccount, TOKEN_PROGRAMS } from '../state/associated-account';
import { type Instruction, type Message, nonceInputOf, SYSTEM, systemNumberOf } from './message';

/** The compute budget, and each version of the memo. */
const HARMLESS_PROGRAMS = [
  'ComputeBudget111111111111111111111111111111',
  'Memo1UhkJRfHyvLMcVucJwxXeuD728EqVDDwQDxFMNo',
  'MemoSq4gqABAXKb96qnH8TysNcWxMyWCqXgDLGmfcHr',
  'Memo4c2pN8afCj432Lb7RMVKi9PbQnnW7ewFFaV3oAH',
];

/** A transaction uses these to check a signature on something other than itself, such as an order. */
const SIGNATURE_PROGRAMS = [
  'Ed25519SigVerify111111111111111111111111111',
  'KeccakSecp256k11111111111111111111111111111',
  'Secp256r1SigVerify1111111111111111111111111',
];

/** The token programs' numbers for their instructions. That for fees has its own, of which 1 is a transfer. */
const TOKEN = { transfer: 3, closeAccount: 9, transferChecked: 12, fees: 26 };

/** A payment as far as its instruction shows it. */
interface Transfer {
  contract?: string | null;
  to?: string;
  amount?: bigint;
}

interface Context {
  assets: Asset[];
  /** The instructions that open associated token accounts. */
  openings: Instruction[];
}

/** `payments` is null unless the instructions do nothing else, and show each payee and what it gets. */
export async function requestOf(
  message: Message,
  assets: Asset[],
): Promise<{ request: TransactionRequest; payments: RequestedPayment[] | null }> {
  const { blockhash, instructions } = message;
  const input = nonceInputOf(message);
  const request = {
    payment: null,
    isRelayed: instructions.some(({ program = '' }) => SIGNATURE_PROGRAMS.includes(program)),
    ...(input ? { inputs: [input] } : { expiresAfter: blockhash }),
  };
  const context = { assets, openings: instructions.filter(isOpening) };
  const transfers = await Promise.all(
    instructions
      .filter((each) => !isHarmless(each))
      .map(async (each) => coinTransferOf(each) ?? tokenTransferOf(each, context)),
  );
  if (!transfers.every((each) => each !== undefined)) return { request, payments: null };

  const certain = transfers.flatMap(({ contract, to, amount }) =>
    contract === undefined || to === undefined || amount === undefined
      ? []
      : { to, contract, rawAmount: String(amount), memo: null },
  );
  const payments = certain.length === transfers.length ? certain : null;
  const payment = payments?.length === 1 ? (payments[0] ?? null) : null;
  // A mint that is hidden is left out. The token programs move every mint, so nothing of its transfer can outlive it.
  const paysOnly = [...new Set(transfers.map(({ contract }) => contract))].filter(
    (each) => each !== undefined,
  );
  return { request: { ...request, payment, paysOnly }, payments };
}

function isHarmless(instruction: Instruction): boolean {
  return (
    HARMLESS_PROGRAMS.includes(instruction.program ?? '') ||
    isOpening(instruction) ||
    systemNumberOf(instruction) === SYSTEM.advanceNonce
  );
}

/** Its accounts are the payer, the token account, its owner and its mint. */
function isOpening({ program, data }: Instruction): boolean {
  return program === ASSOCIATED_TOKEN_PROGRAM && (data[0] ?? 0) <= 1;
}

function coinTransferOf(instruction: Instruction): Transfer | undefined {
  const { accounts, data } = instruction;
  const number = systemNumberOf(instruction);
  if (number !== SYSTEM.transfer && number !== SYSTEM.transferWithSeed) return undefined;
  return { contract: null, to: accounts[number === SYSTEM.transfer ? 1 : 2], amount: amountAt(data, 4) };
}

async function tokenTransferOf(
  instruction: Instruction,
  { assets, openings }: Context,
): Promise<Transfer | undefined> {
  const { program = '', accounts, data } = instruction;
  if (!TOKEN_PROGRAMS.includes(program)) return undefined;
  const [number, feeNumber] = data;
  if (number === TOKEN.closeAccount) return { contract: null };
  const namesMint = number === TOKEN.transferChecked || (number === TOKEN.fees && feeNumber === 1);
  if (!namesMint && number !== TOKEN.transfer) return undefined;

  // A transfer names the token account that it pays. Only the opening of that account says whose it is.
  const destination = accounts[namesMint ? 2 : 1];
  const [, , owner, mint] =
    (destination && openings.find((each) => each.accounts[1] === destination)?.accounts) || [];
  return {
    contract: namesMint ? accounts[1] : (mint ?? (await mintOfSource(instruction, assets))),
    to: owner,
    // Token-2022 may keep a fee.
    amount: program === TOKEN_PROGRAMS[0] ? amountAt(data, 1) : undefined,
  };
}

/** The listed mint whose associated account a transfer pays from. */
async function mintOfSource(
  { program = '', accounts: [source, , owner = ''] }: Instruction,
  assets: Asset[],
): Promise<string | undefined> {
  if (!isAddress(owner)) return undefined;
  for (const { contract } of assets)
    if (contract !== null && (await associatedAccount(owner, program, contract)) === source) return contract;
  return undefined;
}

function amountAt(data: Buffer, offset: number): bigint | undefined {
  return data.length >= offset + 8 ? data.readBigUInt64LE(offset) : undefined;
}
