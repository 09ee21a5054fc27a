export {
  BooleanField,
  checkFields,
  EnumField,
  EnumListField,
  IntegerField,
  TextField,
  TimeField,
  UUID,
  UuidField,
} from './fields';
export { HttpModule } from './http.module';
export { logRequests } from './logging';
export {
  ApiPaginatedResponse,
  NULLABLE,
  serveOpenApi,
  Shown,
  ShownEnum,
  ShownId,
  ShownTime,
} from './openapi';
export { CursorCodec, cursorTime, LimitQuery, type Page, pageBySequence, PageQuery } from './pagination';
export { Problem } from './problem';
export { IS_PUBLIC, Public } from './public.decorator';
export { parseRetryAfter } from './retry-after';
export { BodyLimit, BodyText, createHttpAdapter } from './server';
export { ParseIdPipe } from './validation';
