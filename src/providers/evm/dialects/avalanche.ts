import type { Dialect } from './dialect';

export const AVALANCHE: Dialect = {
  name: 'avalanche',
  networks: [43_114, 43_113],
};
