import { Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_INTERCEPTOR, APP_PIPE } from '@nestjs/core';
import { LoggerModule } from 'nestjs-pino';
import { Config } from '../config';
import { InputInterceptor } from './body/input.interceptor';
import { loggerParams } from './logging';
import { ProblemFilter } from './problem.filter';
import { ReplicaRoleGuard } from './replica-role.guard';
import { RequestValidationPipe } from './validation/request-validation.pipe';

@Module({
  imports: [LoggerModule.forRootAsync({ inject: [Config], useFactory: loggerParams })],

  providers: [
    { provide: APP_FILTER, useClass: ProblemFilter },
    { provide: APP_INTERCEPTOR, useClass: InputInterceptor },
    { provide: APP_PIPE, useClass: RequestValidationPipe },
    { provide: APP_GUARD, useClass: ReplicaRoleGuard },
  ],
})
export class HttpModule {}
