import { openApiBreaks } from './openapi-breaks';

const EVENTS = '/api/v1/events';
const ACCOUNTS = '/api/v1/accounts';

const text = () => ({ type: 'string' });
const oneOf = (...values: string[]) => ({ type: 'string', enum: values });
const named = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const json = (name: string) => ({ content: { 'application/json': { schema: named(name) } } });
const fields = (properties: object, required = Object.keys(properties)) => ({
  type: 'object',
  properties,
  required,
});

/** A few routes of the API, each with only what a case below changes. */
function sampleDocument() {
  const parameters = ['limit', 'after'].map((name) => ({ name, in: 'query', schema: text() }));
  const taking = (body: string) => ({ requestBody: json(body), responses: {} });
  const giving = (answer: string) => ({ responses: { 200: json(answer) } });
  const paths = {
    [EVENTS]: { get: { parameters, ...giving('EventPageDto') } },
    [ACCOUNTS]: { post: taking('CreateAccountDto') },
    '/api/v1/users': { post: taking('CreateUserDto') },
    '/api/v1/users/{id}': { patch: taking('UpdateUserDto') },
    '/api/v1/chains/{id}': { get: giving('ChainDto') },
    '/api/v1/sync-runs/{id}': { get: giving('RunDto') },
  };
  const schemas = {
    EventPageDto: fields({ items: { type: 'array', items: named('EventDto') } }),
    EventDto: fields({ id: text(), type: oneOf('transfer.seen', 'chain.gap'), data: { type: 'object' } }),
    CreateAccountDto: fields({ externalRef: text() }, []),
    CreateUserDto: fields({ username: text(), password: text() }),
    UpdateUserDto: fields({ role: text() }, []),
    ChainDto: fields({ provider: oneOf('evm', 'push') }),
    RunDto: fields({ progress: { allOf: [named('ProgressDto')] } }),
    ProgressDto: fields({ done: { type: 'integer' } }),
  };
  return { paths, components: { schemas } };
}

function breaksAfter(change: (paths: any, schemas: any) => unknown): string[] {
  const changed = sampleDocument();
  change(changed.paths, changed.components.schemas);
  return openApiBreaks(sampleDocument(), changed);
}

describe('comparing OpenAPI documents', () => {
  it.each<[string, (paths: any, schemas: any) => unknown]>([
    ['events is gone', (paths) => delete paths[EVENTS].get],
    ['events 200 is gone', (paths) => delete paths[EVENTS].get.responses[200]],
    ['parameters.query.after is gone', (paths) => paths[EVENTS].get.parameters.pop()],
    ['parameters.query.limit became required', (paths) => (paths[EVENTS].get.parameters[0].required = true)],
    ['accounts body is no longer application/json', (paths) => delete paths[ACCOUNTS].post.requestBody],
    ['body.password is gone', (_, { CreateUserDto }) => delete CreateUserDto.properties.password],
    ['body.role became required', (_, { UpdateUserDto }) => (UpdateUserDto.required = ['role'])],
    [
      'body.username takes only listed values',
      (_, { CreateUserDto }) => (CreateUserDto.properties.username.enum = ['a']),
    ],
    ['200.progress.done is gone', (_, { ProgressDto }) => delete ProgressDto.properties.done],
    ['200.items[].data became optional', (_, { EventDto }) => EventDto.required.pop()],
    ['200.items[].type lost the value chain.gap', (_, { EventDto }) => EventDto.properties.type.enum.pop()],
    [
      '200.items[].id was string, and is number',
      (_, { EventDto }) => (EventDto.properties.id.type = 'integer'),
    ],
    [
      '200.items[].id was string, and is string or null',
      (_, { EventDto }) => (EventDto.properties.id.nullable = true),
    ],
  ])('reports that %s', (message, change) => {
    expect(breaksAfter(change)).toContainEqual(expect.stringContaining(message));
  });

  it('accepts additions, a renamed schema, and an enum that became a plain string', () => {
    const breaks = breaksAfter((paths, schemas) => {
      paths['/api/v1/new'] = paths[EVENTS];
      paths[EVENTS].get.parameters.push({ name: 'type', in: 'query', schema: { type: 'string' } });
      schemas.EventDto.properties.version = { type: 'integer' };
      schemas.EventDto.required.push('version');
      schemas.EventDto.properties.type.enum.push('transfer.held');
      delete schemas.ChainDto.properties.provider.enum;
      schemas.FeedEvent = schemas.EventDto;
      delete schemas.EventDto;
      schemas.EventPageDto.properties.items.items.$ref = '#/components/schemas/FeedEvent';
    });
    expect(breaks).toEqual([]);
  });
});
