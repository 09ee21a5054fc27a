import { hasProvider } from '../../src/domain';
import { FAMILIES, load } from './families';

describe.each(FAMILIES)('the settings of the $name family', ({ name, family, subject }) => {
  const { traits, presets } = family;
  const parse = (changes: object = {}) =>
    load({ x: { provider: name, ...subject.settings, ...changes } }).chains.get('x')!;

  it('give a chain its traits, and the default that they name', () => {
    expect(parse()).toMatchObject({ provider: name, traits, required: traits.requiredByDefault });
  });

  it('refuse an unknown key', () => {
    expect(() => parse({ finallity: 3 })).toThrow('chains.x.finallity: unknown key');
  });

  it('refuse an unknown key of an asset', () => {
    expect(() => parse({ assets: { A: { decimals: 7, enabld: false } } })).toThrow(
      'chains.x.assets.A.enabld: unknown key',
    );
  });

  it('refuse a chain with no assets', () => {
    expect(() => parse({ assets: {} })).toThrow('chains.x.assets: ');
  });

  if (hasProvider(family)) {
    it('refuse a chain with no endpoints', () => {
      expect(() => parse({ rpc: [] })).toThrow('chains.x.rpc: ');
    });
  } else {
    it('refuse endpoints, which nothing would call', () => {
      expect(() => parse({ rpc: ['http://127.0.0.1'] })).toThrow('chains.x.rpc: unknown key');
    });
  }

  for (const [id, { network, assets }] of Object.entries(presets)) {
    it(`need only an endpoint for the preset ${id}`, () => {
      const chain = load({ [id]: { rpc: ['http://127.0.0.1'] } }).chains.get(id)!;
      expect(chain).toMatchObject({ provider: name, network });
      expect(chain.assets.map(({ symbol }) => symbol)).toEqual(Object.keys(assets));
    });
  }
});
