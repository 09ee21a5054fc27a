import { applyDecorators, type INestApplication, type Type } from '@nestjs/common';
import {
  ApiExtraModels,
  ApiProperty,
  ApiResponse,
  DocumentBuilder,
  getSchemaPath,
  SwaggerModule,
} from '@nestjs/swagger';
import type { FieldError } from '../../domain';
import { EXAMPLE } from './examples';

/** Describes an answer that is a `Page` of these items. */
export function ApiPaginatedResponse(item: Type): MethodDecorator {
  const properties = {
    items: { type: 'array', items: { $ref: getSchemaPath(item) } },
    nextCursor: { type: 'string', nullable: true, example: null },
  };
  return applyDecorators(
    ApiExtraModels(item),
    ApiResponse({ status: 200, schema: { type: 'object', required: ['items', 'nextCursor'], properties } }),
  );
}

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

/** Serves the document at `/openapi.json`, and Swagger UI at `/docs`. */
export function serveOpenApi(app: INestApplication): void {
  const outline = new DocumentBuilder()
    .setTitle('asset-sync')
    .setDescription(
      "What arrived at your customers' addresses, and how the transactions that you sent ended.",
    )
    .setVersion('1')
    .addBasicAuth()
    .addBearerAuth({
      type: 'http',
      scheme: 'bearer',
      bearerFormat: 'API key',
      description: "A route's `x-scope` is the scope that it needs.",
    })
    .addSecurityRequirements('basic')
    .addSecurityRequirements('bearer')
    .addGlobalResponse({
      status: 'default',
      description: 'An RFC 9457 problem.',
      content: { 'application/problem+json': { schema: { $ref: getSchemaPath(ProblemDto) } } },
    })
    .build();
  SwaggerModule.setup(
    'docs',
    app,
    () => SwaggerModule.createDocument(app, outline, { extraModels: [ProblemDto] }),
    {
      jsonDocumentUrl: 'openapi.json',
      raw: ['json'],
      customSiteTitle: 'asset-sync API',
      // Swagger UI would otherwise send the document's URL to its makers' validator.
      swaggerOptions: { validatorUrl: null },
    },
  );
}
