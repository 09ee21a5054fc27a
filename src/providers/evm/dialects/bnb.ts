import type { Dialect } from './dialect';

export const BNB: Dialect = {
  name: 'bnb',
  networks: [56, 97],
};
