export { ApiCsvResponse, type CsvColumns, csvFile } from './csv';
export { isId, isPairOf, isSequenceNumber, isText, isTimeMs } from './cursor-position';
export { EXAMPLE } from './examples';
export { HttpModule } from './http.module';
export { logRequests } from './logging';
export { ApiPaginatedResponse, serveOpenApi } from './openapi';
export { CursorCodec, LimitQuery, type Page, pageBySequence, PageQuery } from './pagination';
export { Problem } from './problem';
export { IS_PUBLIC, Public } from './public.decorator';
export { parseRetryAfter } from './retry-after';
export { BodyLimit, createHttpAdapter, JsonParser } from './server';
export {
  type StringOptions,
  ValidateBoolean,
  ValidateDate,
  ValidateEnum,
  ValidateEnumArray,
  ValidateInt,
  ValidateString,
  ValidateUuid,
  ValidateUuidArray,
} from './validation/decorators';
export { EmptyDto } from './validation/empty.dto';
export { ParseIdPipe } from './validation/parse-id.pipe';
export { validateDto } from './validation/validate-dto';
