import { Service } from '../support/service';
import { openApiBreaks } from './support/openapi-breaks';
import { Release } from './support/release';

describe.each(Release.all())('the API of $version', (release) => {
  it('still has every route, parameter, field, status and enum value, and requires nothing new', async () => {
    const service = await Service.start();
    expect(openApiBreaks(release.read('openapi.json'), await service.get('/openapi.json'))).toEqual([]);
  });
});
