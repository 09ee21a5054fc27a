import { applyDecorators, HttpCode, type Type } from '@nestjs/common';
import {
  ApiExtraModels,
  ApiOperation,
  type ApiOperationOptions,
  ApiResponse,
  getSchemaPath,
} from '@nestjs/swagger';

interface OperationOptions extends ApiOperationOptions {
  /** The status of a success. By default 200, whatever the method. */
  status?: 201 | 202 | 204;
  /** The class of the answer. */
  type?: Type;
  /** In place of `type`: the answer is a `Page` of these items. */
  pageOf?: Type;
}

/** Describes a route and sets its status, so that the document cannot name another status than the route sends. */
export function Operation(summary: string, options: OperationOptions = {}): MethodDecorator {
  const { status = 200, type, pageOf, ...operation } = options;
  return applyDecorators(
    HttpCode(status),
    ApiOperation({ summary, ...operation }),
    pageOf ? PageResponse(status, pageOf) : ApiResponse({ status, type }),
  );
}

function PageResponse(status: number, item: Type): MethodDecorator {
  const properties = {
    items: { type: 'array', items: { $ref: getSchemaPath(item) } },
    nextCursor: { type: 'string', nullable: true, example: null },
  };
  return applyDecorators(
    ApiExtraModels(item),
    ApiResponse({ status, schema: { type: 'object', required: ['items', 'nextCursor'], properties } }),
  );
}
