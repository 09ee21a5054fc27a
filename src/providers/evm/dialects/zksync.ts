import type { Dialect } from './dialect';

export const ZKSYNC: Dialect = {
  name: 'zksync',
  networks: [324, 300, 2741, 11_124, 50_104],
};
