import { Service } from '../support/service';
import { openApiBreaks } from './support/openapi-breaks';
import { Release } from './support/release';

let document: object;

beforeAll(async () => {
  document = await (await Service.start()).get('/openapi.json');
});

const release = Release.last();

describe(`the API of ${release.version}`, () => {
  it('still has every route, parameter, field, status and enum value, and requires nothing new', () => {
    expect(openApiBreaks(release.read('openapi.json'), document)).toEqual([]);
  });
});
