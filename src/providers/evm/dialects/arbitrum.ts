import type { Dialect } from './dialect';

export const ARBITRUM: Dialect = {
  name: 'arbitrum',
  networks: [42_161, 42_170, 421_614, 4663, 46_630, 660_279, 98_866, 41_923, 1625],
};
