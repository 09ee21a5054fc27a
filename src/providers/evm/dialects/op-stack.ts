import type { Dialect } from './dialect';

export const OP_STACK: Dialect = {
  name: 'op-stack',
  networks: [
    10, 11_155_420, 8453, 84_532, 130, 1301, 480, 4801, 57_073, 763_373, 1868, 1946, 204, 5611, 34_443,
    7_777_777, 1135, 60_808,
  ],
};
