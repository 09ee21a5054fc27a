import { ApiProperty } from '@nestjs/swagger';
import { EXAMPLE } from './examples';

// Reflection cannot see the type of a field that may be null, so an answer's DTO names it with one of these.

interface FieldDocs {
  example?: unknown;
  description?: string;
}

export function TextOrNull(docs: FieldDocs): PropertyDecorator {
  return ApiProperty({ type: String, nullable: true, ...docs });
}

export function IntOrNull(docs: FieldDocs): PropertyDecorator {
  return ApiProperty({ type: 'integer', nullable: true, ...docs });
}

export function IdOrNull(docs: FieldDocs = {}): PropertyDecorator {
  return ApiProperty({ type: String, format: 'uuid', nullable: true, example: EXAMPLE.id, ...docs });
}

export function TimeOrNull(docs: FieldDocs = {}): PropertyDecorator {
  return ApiProperty({ type: Date, nullable: true, example: EXAMPLE.time, ...docs });
}
