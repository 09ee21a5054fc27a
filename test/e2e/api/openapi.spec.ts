import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { EVENT_TYPES } from '../../../src/modules/events';
import { until } from '../../../tools/devkit/wait';
import { testDirectory } from '../../support/database';
import { followModel } from '../../support/model-setup';
import { reconcile } from '../../support/reconciling';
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

  it('fills in no filter under "Try it out"', async () => {
    const { paths } = await (await Service.start()).as(null).get('/openapi.json');
    const filters = Object.values<any>(paths)
      .flatMap((path) => Object.values<any>(path).flatMap(({ parameters }) => parameters))
      .filter(({ required }) => !required);
    expect(filters.length).toBeGreaterThan(50);
    expect(filters.filter(({ example, schema }) => example ?? schema.example)).toEqual([]);
  });

  it("gives each type of event the fields that its data has, and describes a webhook's requests", async () => {
    const { chain, service, wallet, caughtUp } = await followModel({ chain: { autoWatch: true } });
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(3);
    await caughtUp();
    await service.run('chains/model/rescans', { fromBlock: 1 });
    await reconcile(service, 'model', () => chain.mineEmpty(3));
    await until(async () => (await service.events('transaction.')).length > 0);

    const { paths, components } = await service.get('/openapi.json');
    const named = (path: string) => components.schemas[path.split('/').at(-1)!];
    const { mapping } = components.schemas.EventDto.discriminator;
    expect(Object.keys(mapping).sort()).toEqual([...EVENT_TYPES].sort());
    const events = await service.events();
    expect(new Set(events.map(({ type }) => type.split('.')[0])).size).toBe(5);
    const fieldsOf = (schema: any): string[] =>
      schema.allOf?.flatMap(fieldsOf) ?? Object.keys((schema.$ref ? named(schema.$ref) : schema).properties);
    for (const { type, data } of events)
      expect(Object.keys(data).sort()).toEqual(fieldsOf(named(mapping[type]).properties.data).sort());
    expect(JSON.stringify(paths['/api/v1/webhooks'].post.callbacks)).toMatch(
      /webhook-signature.*schemas\/EventDto/,
    );
  });

  it("lets a generated client read an event's data once it has looked at the type, and not before", () => {
    const file = join(testDirectory(), 'client.ts');
    writeFileSync(
      file,
      `${readFileSync(join(__dirname, '../../../console/api/generated.ts'), 'utf8')}
      declare const event: EventDto;
      export const amount: string = event.type === 'transfer.confirmed' ? event.data.rawAmount : '';
      export const from: number = event.type === 'chain.gap' ? event.data.fromBlock : 0;
      export const unchecked = event.data.paid;`,
    );
    const program = ts.createProgram([file], { strict: true, lib: ['lib.es5.d.ts'], types: [] });
    const errors = program.getSemanticDiagnostics(program.getSourceFile(file));
    expect(errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '))).toEqual([
      expect.stringContaining("'paid' does not exist"),
    ]);
  });
});
