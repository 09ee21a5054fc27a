import type { Subject } from '../subject';
import { alchemy } from './alchemy';
import { bitcoin } from './bitcoin';
import { bridge } from './bridge';
import { evm } from './evm';
import { push } from './push';
import { stellar } from './stellar';
import { forkingToy, toy } from './toy';

/** By the family's name. */
export const SUBJECTS: Partial<Record<string, Subject>> = {
  evm,
  alchemy,
  stellar,
  bitcoin,
  bridge,
  push,
  toy,
  'forking-toy': forkingToy,
};
