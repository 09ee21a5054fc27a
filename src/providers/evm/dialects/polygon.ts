import type { Dialect } from './dialect';

export const POLYGON: Dialect = {
  name: 'polygon',
  networks: [137, 80_001, 80_002],
};
