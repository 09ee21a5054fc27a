export { CreateApiKeyDto } from './api/api-keys.dto';
export { AuthModule } from './auth.module';
export { CredentialsModule } from './credentials.module';
export { ApiKeysService } from './keys/api-keys.service';
export { UsersService } from './users/users.service';
