/** The rules of one kind of EVM network, where they differ from Ethereum's. */
export interface Dialect {
  /** What the key `dialect` of the chains file says. */
  name: string;
  /** The chain ids that are known to follow these rules. */
  networks: number[];
}
