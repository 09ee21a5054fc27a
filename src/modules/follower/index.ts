export { FollowerModule } from './follower.module';
