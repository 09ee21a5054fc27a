import { hash } from 'node:crypto';
import { bech32 } from '@scure/base';

export const REGTEST_GENESIS = '0f9188f13cb7b2c71f2a335e3a4fc328bf5beb436012afca590b1a11466e2206';
export const CUSTOMERS = 1_000_000;
/** The blocks up to here are empty, and those above are full. */
export const LAST_EMPTY = 10;
export const FULL_BLOCKS = 15;
const TRANSACTIONS = 4000;
/** One transaction in this many pays a customer. */
const DEPOSIT_EVERY = 40;
export const DEPOSITS_IN_A_BLOCK = TRANSACTIONS / DEPOSIT_EVERY;
export const DEPOSIT_SATOSHIS = 15_743;

function digits(seed: string, length = 64): string {
  return hash('sha256', seed)
    .repeat(Math.ceil(length / 64))
    .slice(0, length);
}

function addressOf(seed: string): string {
  return bech32.encode('bcrt', [0, ...bech32.toWords(Buffer.from(digits(seed, 40), 'hex'))]);
}

export function customerAddress(index: number): string {
  return addressOf(`customer ${index}`);
}

export function blockHash(height: number): string {
  return height === 0 ? REGTEST_GENESIS : digits(`block ${height}`);
}

/** A mark that `blockText` turns into a bare number with eight decimals, as a node writes it. */
function amount(satoshis: number): string {
  return `<0.${String(satoshis).padStart(8, '0')}>`;
}

function coin(seed: string, satoshis: number): object {
  const [address, program] = [addressOf(seed), digits(seed, 40)];
  const scriptPubKey = {
    asm: `0 ${program}`,
    desc: `addr(${address})#${program.slice(0, 8)}`,
    hex: `0014${program}`,
    address,
    type: 'witness_v0_keyhash',
  };
  return { value: amount(satoshis), scriptPubKey };
}

/** Two inputs and three outputs, with every field that a node sends. */
function transaction(height: number, index: number): object {
  const name = `${height} ${index}`;
  const vin = [0, 1].map((place) => ({
    txid: digits(`parent ${name} ${place}`),
    vout: place,
    scriptSig: { asm: '', hex: '' },
    txinwitness: [digits(`signature ${name}`, 142), digits(`key ${name}`, 66)],
    prevout: { generated: false, height: 1, ...coin(`payer ${name} ${place}`, 5_000_000) },
    sequence: 4_294_967_293,
  }));
  const payee =
    index % DEPOSIT_EVERY === 0 ? `customer ${(height * 7919 + index * 241) % CUSTOMERS}` : `payee ${name}`;
  const outputs = [
    coin(payee, DEPOSIT_SATOSHIS),
    coin(`other ${name}`, 1_000_000),
    coin(`change ${name}`, 8_980_000),
  ];
  return {
    txid: digits(`transaction ${name}`),
    hash: digits(`witness ${name}`),
    ...{ version: 2, size: 401, vsize: 240, weight: 957, locktime: 0 },
    vin,
    vout: outputs.map((output, n) => ({ n, ...output })),
    fee: amount(20_000 - DEPOSIT_SATOSHIS),
    hex: digits(`raw ${name}`, 802),
  };
}

/** The answer to `getblock` at verbosity 3. */
export function blockText(height: number): string {
  const reward = {
    txid: digits(`reward ${height}`),
    vin: [{ coinbase: '00' }],
    vout: [{ n: 0, ...coin('miner', 1) }],
  };
  const length = height > LAST_EMPTY ? TRANSACTIONS : 0;
  const block = {
    hash: blockHash(height),
    height,
    time: 1_700_000_000 + 600 * height,
    previousblockhash: height > 0 ? blockHash(height - 1) : undefined,
    nTx: length + 1,
    tx: [reward, ...Array.from({ length }, (_, index) => transaction(height, index))],
  };
  return JSON.stringify(block).replace(/"<([\d.]+)>"/g, '$1');
}
