import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Controller, Get, Param, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { found } from '../../domain';
import { Public } from '../../platform/http';

const BUILT_CONSOLE = join(__dirname, '..', '..', '..', 'console');

const CONTENT_TYPES = new Map([
  ['index.html', 'text/html; charset=utf-8'],
  ['main.js', 'text/javascript; charset=utf-8'],
  ['main.css', 'text/css; charset=utf-8'],
  ['icon.svg', 'image/svg+xml'],
]);

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Serves the console's files. They need no credentials because they contain no data: the page signs in to the API. */
@ApiExcludeController()
@Controller()
export class ConsoleController {
  @Get()
  @Public()
  page(@Res({ passthrough: true }) reply: FastifyReply): Promise<Buffer> {
    return this.file('index.html', reply);
  }

  @Get('console/:name')
  @Public()
  async file(@Param('name') name: string, @Res({ passthrough: true }) reply: FastifyReply): Promise<Buffer> {
    const contentType = found(CONTENT_TYPES.get(name), 'file');
    const content = await readFile(join(BUILT_CONSOLE, name));
    void reply.headers({
      'content-type': contentType,
      'content-security-policy': CONTENT_SECURITY_POLICY,
      'referrer-policy': 'no-referrer',
      'cache-control': 'no-cache',
    });
    return content;
  }
}
