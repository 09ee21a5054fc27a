export { StartupModule } from './startup.module';
