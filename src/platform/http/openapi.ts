import { applyDecorators, type INestApplication, type Type } from '@nestjs/common';
import {
  ApiExtraModels,
  ApiProperty,
  type ApiPropertyOptions,
  ApiResponse,
  DocumentBuilder,
  getSchemaPath,
  SwaggerModule,
} from '@nestjs/swagger';

type Example = string | number | boolean;

const EXAMPLE_ID = '6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04';
const EXAMPLE_TIME = '2027-01-31T12:00:00.000Z';

/** Documents a field of an answer by an example, which also gives its type. */
export function Shown(example: Example, options: ApiPropertyOptions = {}): PropertyDecorator {
  const type = typeof example === 'number' ? 'integer' : typeof example;
  return ApiProperty({ type, example, ...options } as ApiPropertyOptions);
}

export function ShownId(options: ApiPropertyOptions = {}): PropertyDecorator {
  return Shown(EXAMPLE_ID, { format: 'uuid', ...options });
}

export function ShownTime(options: ApiPropertyOptions = {}): PropertyDecorator {
  return Shown(EXAMPLE_TIME, { format: 'date-time', ...options });
}

export function ShownEnum(
  values: readonly [string, ...string[]],
  options: ApiPropertyOptions = {},
): PropertyDecorator {
  return Shown(values[0], { enum: [...values], ...options });
}

export const NULLABLE = { nullable: true };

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

class FieldErrorDto {
  @Shown('address') field!: string;
  @Shown('has a wrong checksum') message!: string;
}

class ProblemDto {
  @Shown('urn:asset-sync:problem:invalid_request') type!: string;
  @Shown('Bad Request') title!: string;
  @Shown(400) status!: number;
  @Shown('invalid_request', { description: 'Stable across releases.' }) code!: string;
  @Shown('address: has a wrong checksum') detail!: string;
  @ShownId() requestId!: string;
  @ApiProperty({ type: [FieldErrorDto], required: false }) errors?: FieldErrorDto[];
}

export function serveOpenApi(app: INestApplication): void {
  const outline = new DocumentBuilder()
    .setTitle('asset-sync')
    .setDescription(
      "What arrived at your customers' addresses, and how the transactions that you sent ended.",
    )
    .setVersion('1')
    .addBasicAuth()
    .addSecurityRequirements('basic')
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
