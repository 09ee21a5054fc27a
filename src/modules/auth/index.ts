export { CurrentCaller, WritesRequire } from './access.decorators';
export { AuthModule } from './auth.module';
export { UsersModule } from './users.module';
export { UsersService } from './users.service';
