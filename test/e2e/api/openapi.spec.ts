import { Service } from '../../support/service';

describe('OpenAPI', () => {
  it('describes every route with a summary, and its fields with examples', async () => {
    const service = await Service.start();
    const { paths, components } = await service.as(null).get('/openapi.json');
    const operations = Object.values<any>(paths).flatMap((path) => Object.values<any>(path));
    expect(operations.length).toBeGreaterThan(50);
    expect(operations.filter(({ summary }) => !summary)).toEqual([]);
    expect(
      Object.values<any>(components.schemas.TransferDto.properties).filter(
        ({ example }) => example === undefined,
      ),
    ).toEqual([]);
    expect(await service.as(null).get('/docs')).toContain('swagger-ui');
  });
});
