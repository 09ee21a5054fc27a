import type { Dialect } from './dialect';

export const GNOSIS: Dialect = {
  name: 'gnosis',
  networks: [100, 10_200],
};
