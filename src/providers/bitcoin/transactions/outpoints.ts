import { InvalidInputError } from '../../../domain';
import { hexHashDigits } from '../../spelling/hex-hash';
import type { Outpoint } from '../blocks/block';

/** No block has room for more outputs. */
export const MAX_OUTPUT_INDEX = 999_999;

/** As a watch stores an input, and as wallets and explorers write one. */
export function spellOutpoint({ txid, vout }: Outpoint): string {
  return `${txid}:${vout}`;
}

export function parseOutpoint(text: string): Outpoint {
  const [, hash = '', vout] = /^(\w+):(\d+)$/.exec(text) ?? [];
  const txid = hexHashDigits(hash);
  if (txid === undefined || Number(vout) > MAX_OUTPUT_INDEX)
    throw InvalidInputError.at('inputs', "must each be a transaction's id, a colon, and an output's index");
  return { txid, vout: Number(vout) };
}
