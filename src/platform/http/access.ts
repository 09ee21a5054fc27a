import { applyDecorators, SetMetadata } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';

/** Weakest first. Each role may do all that the ones before it may. */
export const ROLES = ['READ', 'OPERATOR', 'ADMIN'] as const;
export type Role = (typeof ROLES)[number];

export const OPEN = Symbol('open');
export const CHANGES_NEED = Symbol('changes need');

/** Lets a route answer without credentials. Every other route is closed. */
export function Open(summary: string): MethodDecorator {
  return applyDecorators(SetMetadata(OPEN, true), ApiOperation({ summary, security: [] }));
}

/** Raises the role that a controller's writes need from OPERATOR to ADMIN. */
export function AdminChanges(): ClassDecorator {
  return SetMetadata(CHANGES_NEED, 'ADMIN' satisfies Role);
}
