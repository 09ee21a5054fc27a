import type { Dialect } from './dialect';
import { ETHEREUM } from './ethereum';

export const GNOSIS: Dialect = {
  ...ETHEREUM,
  name: 'gnosis',
  // Gnosis and Chiado.
  networks: [100, 10_200],
  // A beacon withdrawal is owed in the token GNO, whose `Transfer` is logged when it is claimed.
  movesOfBlock: () => [],
  wrappers: ['0xe91d153e0b41518a2ce8dd3d7944fa863463a97d'],
};
