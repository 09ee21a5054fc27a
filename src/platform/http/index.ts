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
export { type CsvColumns, csvFile, CsvOperation, ESCAPED_FORMULA } from './csv';
export { isId, isPairOf, isSequenceNumber, isText, isTimeMs } from './cursor-position';
export { EXAMPLE } from './examples';
export { HttpModule } from './http.module';
export { logRequests } from './logging';
export { IdOrNull, IntOrNull, TextOrNull, TimeOrNull } from './nullable-fields';
export { type Schema, schemaNamed, serveOpenApi } from './openapi';
export { Operation } from './operation';
export { CursorCodec, LimitQuery, type Page, PageQuery, SequenceCursors } from './pagination';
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
export { IdParam, ParseIdPipe } from './validation/parse-id.pipe';
export { validateDto } from './validation/dto';
