export { ExplanationsModule } from './explanations.module';
