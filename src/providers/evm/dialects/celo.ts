import type { Dialect } from './dialect';

export const CELO: Dialect = {
  name: 'celo',
  networks: [42_220, 44_787, 11_142_220],
};
