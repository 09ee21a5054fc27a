import type { FastifyRequest } from 'fastify';
import type { UserEntity } from './store/user.entity';

export type AuthenticatedRequest = FastifyRequest & { user: UserEntity };
