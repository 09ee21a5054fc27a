/** How many blocks an `eth_getLogs` filter spans. NaN for a filter by block hash. */
export const blocksIn = ({ fromBlock, toBlock }: any) => Number(toBlock) - Number(fromBlock) + 1;
