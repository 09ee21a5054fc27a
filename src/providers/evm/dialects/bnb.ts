import type { Dialect } from './dialect';
import { ETHEREUM } from './ethereum';

/** BNB Chain pays its validators through ordinary transactions, so Ethereum's rules hold. */
export const BNB: Dialect = {
  ...ETHEREUM,
  name: 'bnb',
  networks: [56, 97],
  wrappers: ['0xbb4cdb9cbd36b01bd1cbaebf2de08d9173bc095c'],
};
