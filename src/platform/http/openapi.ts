import { type INestApplication } from '@nestjs/common';
import {
  ApiProperty,
  DocumentBuilder,
  getSchemaPath,
  type OpenAPIObject,
  SwaggerModule,
} from '@nestjs/swagger';
import type { FieldError } from '../../domain';
import { EXAMPLE } from './examples';

/** Refers to a schema that has no class, or whose class is in a module that the caller may not import. */
export function schemaNamed(name: string): { $ref: string } {
  return { $ref: getSchemaPath(name) };
}

export type Schema = NonNullable<NonNullable<OpenAPIObject['components']>['schemas']>[string];

class FieldErrorDto implements FieldError {
  @ApiProperty({ example: 'address' })
  field!: string;

  @ApiProperty({ example: 'has a wrong checksum' })
  message!: string;
}

class ProblemDto {
  @ApiProperty({ example: 'urn:asset-sync:problem:invalid_request' })
  type!: string;

  @ApiProperty({ example: 'Bad Request' })
  title!: string;

  @ApiProperty({ type: 'integer', example: 400 })
  status!: number;

  @ApiProperty({ example: 'invalid_request', description: 'Stable across releases.' })
  code!: string;

  @ApiProperty({ example: 'address: has a wrong checksum' })
  detail!: string;

  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  requestId!: string;

  @ApiProperty({ type: [FieldErrorDto], required: false })
  errors?: FieldErrorDto[];
}

/** Serves the document at `/openapi.json`, and Swagger UI at `/docs`. `schemas` are those that have no class. */
export function serveOpenApi(app: INestApplication, schemas: Record<string, Schema>): void {
  const content = { 'application/problem+json': { schema: { $ref: getSchemaPath(ProblemDto) } } };
  const outline = new DocumentBuilder()
    .setTitle('asset-sync')
    .setDescription(
      "What arrived at your customers' addresses, and how the transactions that you sent ended.",
    )
    .setVersion('1')
    .setLicense('MIT', 'https://opensource.org/license/mit')
    .addServer('/')
    .addBasicAuth()
    .addBearerAuth({
      type: 'http',
      scheme: 'bearer',
      bearerFormat: 'API key',
      description: "A route's `x-scope` is the scope that it needs.",
    })
    .addSecurityRequirements('basic')
    .addSecurityRequirements('bearer')
    .addGlobalResponse(
      { status: '4XX', description: 'The request is at fault. An RFC 9457 problem says how.', content },
      { status: 'default', description: 'Any other RFC 9457 problem.', content },
    )
    .build();
  outline.components = { ...outline.components, schemas };
  SwaggerModule.setup(
    'docs',
    app,
    () => withEmptyFilters(SwaggerModule.createDocument(app, outline, { extraModels: [ProblemDto] })),
    {
      jsonDocumentUrl: 'openapi.json',
      raw: ['json'],
      customSiteTitle: 'asset-sync API',
      // Swagger UI would otherwise send the document's URL to its makers' validator.
      swaggerOptions: { validatorUrl: null },
    },
  );
}

/** "Try it out" fills a parameter in with its example, and a list would then be filtered by a made-up value. */
function withEmptyFilters(document: OpenAPIObject): OpenAPIObject {
  const operations = Object.values(document.paths).flatMap(({ get, post, put, patch, delete: remove }) => [
    get,
    post,
    put,
    patch,
    remove,
  ]);
  for (const parameter of operations.flatMap((operation) => operation?.parameters ?? [])) {
    if (!('in' in parameter) || parameter.required || !parameter.schema || !('example' in parameter.schema))
      continue;
    const { example, ...schema } = parameter.schema as { example: unknown };
    parameter.schema = schema;
    parameter.description = `${parameter.description ?? ''} Such as \`${String(example)}\`.`.trim();
  }
  return document;
}
