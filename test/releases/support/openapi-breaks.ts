type Direction = 'request' | 'response';

const METHODS = ['get', 'post', 'put', 'patch', 'delete'];

/** What a client that was written for the old OpenAPI document would miss in the new one. Additions are no break. */
export function openApiBreaks(old: any, now: any): string[] {
  const comparison = new Comparison(old, now);
  for (const [path, routes] of Object.entries<any>(old.paths)) {
    for (const method of METHODS.filter((each) => each in routes)) {
      comparison.route(`${method.toUpperCase()} ${path}`, routes[method], now.paths[path]?.[method]);
    }
  }
  return comparison.breaks;
}

class Comparison {
  readonly breaks: string[] = [];

  constructor(
    private readonly oldDocument: any,
    private readonly newDocument: any,
  ) {}

  route(where: string, old: any, now: any): void {
    if (!now) {
      this.note(where, 'is gone');
      return;
    }
    this.schema(`${where} parameters`, 'request', parametersAsObject(old), parametersAsObject(now));
    if (now.requestBody?.required && !old.requestBody?.required)
      this.note(`${where} body`, 'became required');
    this.content(`${where} body`, 'request', old.requestBody, now.requestBody);
    for (const [status, response] of Object.entries(old.responses)) {
      if (status in now.responses)
        this.content(`${where} ${status}`, 'response', response, now.responses[status]);
      else this.note(`${where} ${status}`, 'is gone');
    }
  }

  private content(where: string, direction: Direction, old: any, now: any): void {
    for (const [mediaType, { schema }] of Object.entries<any>(old?.content ?? {})) {
      const current = now?.content?.[mediaType];
      if (current) this.schema(where, direction, schema ?? {}, current.schema ?? {});
      else this.note(where, `is no longer ${mediaType}`);
    }
  }

  private schema(where: string, direction: Direction, oldSchema: any, newSchema: any): void {
    if (!newSchema) {
      this.note(where, 'is gone');
      return;
    }
    const old = resolve(this.oldDocument, oldSchema);
    const now = withSharedFields(this.newDocument, resolve(this.newDocument, newSchema));

    // A request may take more types than it did, and a response may give fewer.
    const [oldTypes, newTypes] = [typesOf(this.oldDocument, old), typesOf(this.newDocument, now)];
    const [some, all] = direction === 'request' ? [oldTypes, newTypes] : [newTypes, oldTypes];
    if (oldTypes.length > 0 && (newTypes.length === 0 || some.some((type) => !all.includes(type)))) {
      this.note(where, `was ${oldTypes.join(' or ')}, and is ${newTypes.join(' or ') || 'untyped'}`);
      return;
    }

    if (now.enum) {
      if (!old.enum && direction === 'request') this.note(where, 'takes only listed values');
      for (const value of old.enum ?? [])
        if (!now.enum.includes(value)) this.note(where, `lost the value ${value}`);
    }
    if (old.items) this.schema(`${where}[]`, direction, old.items, now.items);
    this.fields(where, direction, old, now);
  }

  private fields(where: string, direction: Direction, old: any, now: any): void {
    for (const [name, field] of Object.entries(old.properties ?? {})) {
      this.schema(`${where}.${name}`, direction, field, now.properties?.[name]);
    }
    const [wasRequired, isRequired]: [string[], string[]] = [old.required ?? [], now.required ?? []];
    const changed =
      direction === 'request'
        ? isRequired.filter((name) => !wasRequired.includes(name))
        : wasRequired.filter((name) => !isRequired.includes(name) && now.properties?.[name]);
    for (const name of changed)
      this.note(`${where}.${name}`, direction === 'request' ? 'became required' : 'became optional');
  }

  private note(where: string, what: string): void {
    this.breaks.push(`${where} ${what}`);
  }
}

/** Parameters follow the same rules as the fields of a request. */
function parametersAsObject({ parameters = [] }: any): object {
  const key = (parameter: any) => `${parameter.in}.${parameter.name}`;
  return {
    properties: Object.fromEntries(parameters.map((each: any) => [key(each), each.schema ?? {}])),
    required: parameters.filter((each: any) => each.required).map(key),
  };
}

/** Follows `$ref` and merges `allOf`, so that the names of schemas do not matter. */
function resolve(document: any, { $ref, allOf = [], ...own }: any): any {
  const referred = $ref ? [document.components.schemas[$ref.split('/').at(-1)]] : [];
  return [...referred, ...allOf]
    .map((part) => resolve(document, part))
    .reduce(
      (merged, part) => ({
        ...part,
        ...merged,
        properties: { ...part.properties, ...merged.properties },
        required: [...(part.required ?? []), ...(merged.required ?? [])],
      }),
      own,
    );
}

/** A union that is told apart by a field has what all of its variants have, with any of their types and values. */
function withSharedFields(document: any, schema: any): any {
  if (!schema.discriminator) return schema;
  const variants: any[] = schema.oneOf.map((variant: any) => resolve(document, variant));
  const shared = Object.keys(variants[0].properties).filter((name) =>
    variants.every(({ properties }) => name in properties),
  );
  const fieldOf = (name: string) => {
    const oneOf = variants.map(({ properties }) => properties[name]);
    return { oneOf, enum: oneOf.every((each) => each.enum) ? oneOf.flatMap((each) => each.enum) : undefined };
  };
  return {
    ...schema,
    properties: Object.fromEntries(shared.map((name) => [name, fieldOf(name)])),
    required: shared.filter((name) => variants.every(({ required }) => required.includes(name))),
  };
}

function typesOf(document: any, { type = [], oneOf = [], anyOf = [], nullable }: any): string[] {
  const ofVariants = [...oneOf, ...anyOf].flatMap((variant) => typesOf(document, resolve(document, variant)));
  // JSON does not tell an integer from a number.
  const types = [type, ofVariants, nullable ? 'null' : []]
    .flat()
    .map((each) => (each === 'integer' ? 'number' : each));
  return [...new Set<string>(types)];
}
