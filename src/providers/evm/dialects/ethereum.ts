import type { Dialect } from './dialect';

export const ETHEREUM: Dialect = {
  name: 'ethereum',
  networks: [1, 17_000, 560_048, 11_155_111],
};
