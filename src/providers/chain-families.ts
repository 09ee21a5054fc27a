import { type ChainConfig, InvalidInputError } from '../domain';
import type { ChainFamily, Destination } from './chain-family';

/** Every family that this program was built with. Inject it by this class. */
export class ChainFamilies {
  constructor(readonly all: readonly ChainFamily[]) {}

  find(name: unknown): ChainFamily | undefined {
    return this.all.find((family) => family.name === name);
  }

  of({ provider }: Pick<ChainConfig, 'provider'>): ChainFamily {
    const family = this.find(provider);
    if (!family) throw new Error(`There is no chain family named ${provider}.`);
    return family;
  }

  /** How each family would store this hash, for a search that names no chain. */
  hashSpellings(text: string): string[] {
    return [...new Set(this.parseWithEach((family) => family.parseTxHash(text)))];
  }

  destinationSpellings(text: string): Destination[] {
    return this.parseWithEach((family) => family.parseDestination(text, null));
  }

  private parseWithEach<T>(parse: (family: ChainFamily) => T): T[] {
    return this.all.flatMap((family) => {
      try {
        return [parse(family)];
      } catch (error) {
        if (error instanceof InvalidInputError) return [];
        throw error;
      }
    });
  }
}
