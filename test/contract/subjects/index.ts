import type { Subject } from '../subject';
import { alchemy } from './alchemy';
import { bitcoin } from './bitcoin';
import { bridge } from './bridge';
import { evm } from './evm';
import { push } from './push';
import { solana } from './solana';
import { stellar } from './stellar';
import { forkingToy, toy } from './toy';
import { tron } from './tron';

/** By the family's name. */
export const SUBJECTS: Partial<Record<string, Subject>> = {
  evm,
  alchemy,
  stellar,
  bitcoin,
  tron,
  solana,
  bridge,
  push,
  toy,
  'forking-toy': forkingToy,
};
