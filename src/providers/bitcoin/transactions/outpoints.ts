import { InvalidInputError } from '../../../domain';
import { hexHashDigits } from '../../spelling/hex-hash';
import type { Outpoint } from '../blocks/block';

/** As a watch stores an input, and as wallets and explorers write one. */
export function spellOutpoint({ txid, vout }: Outpoint): string {
  return `${txid}:${vout}`;
}

export function parseOutpoint(text: string): Outpoint {
  const [, hash = '', vout] = /^(\w+):(\d{1,6})$/.exec(text) ?? [];
  const txid = hexHashDigits(hash);
  if (txid === undefined)
    throw InvalidInputError.at('inputs', "must each be a transaction's id, a colon, and an output's index");
  return { txid, vout: Number(vout) };
}
