export {
  callerOf,
  CurrentCaller,
  Public,
  RequireScope,
  RequireUser,
  ROUTE_ACCESS,
  type RouteAccess,
} from './access.decorators';
export { BodyLimit, JsonParser, KIB, MIB } from './body/body.decorators';
export { ApiCsvResponse, type CsvColumns, csvFile, ESCAPED_FORMULA } from './csv';
export { isId, isPairOf, isSequenceNumber, isText, isTimeMs } from './cursor-position';
export { EXAMPLE } from './examples';
export { HttpModule } from './http.module';
export { logRequests } from './logging';
export { ApiPaginatedResponse, type Schema, schemaNamed, serveOpenApi } from './openapi';
export { CursorCodec, LimitQuery, type Page, pageBySequence, PageQuery } from './pagination';
export { Problem } from './problem';
export { parseRetryAfter } from './retry-after';
export { createHttpAdapter } from './server';
export {
  type StringOptions,
  ValidateBoolean,
  ValidateDate,
  ValidateEnum,
  ValidateEnumArray,
  ValidateInt,
  ValidateString,
  ValidateStringArray,
  ValidateSymbolArray,
  ValidateUuid,
  ValidateUuidArray,
} from './validation/decorators';
export { ParseIdPipe } from './validation/parse-id.pipe';
export { validateDto } from './validation/dto';
