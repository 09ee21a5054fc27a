import { Service } from '../support/service';
import { openApiBreaks } from './support/openapi-breaks';
import { Release } from './support/release';

let document: object;

beforeAll(async () => {
  document = await (await Service.start()).get('/openapi.json');
});

describe.each(Release.all())('the API of $version', (release) => {
  it('still has every route, parameter, field, status and enum value, and requires nothing new', () => {
    expect(openApiBreaks(release.read('openapi.json'), document)).toEqual([]);
  });
});
