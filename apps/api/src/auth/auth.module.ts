import { Global, Module } from '@nestjs/common';
import { Authenticator } from './authenticator.js';
import { BoardSessions } from './board-sessions.js';
import { Gate } from './gate.js';
import { SessionController } from './session.controller.js';
import { SignInController } from './sign-in.controller.js';
import { SignInService } from './sign-in.service.js';
import { TokensController } from './tokens.controller.js';
import { TokensService } from './tokens.service.js';

@Global()
@Module({
  controllers: [SessionController, SignInController, TokensController],
  providers: [Authenticator, BoardSessions, Gate, SignInService, TokensService],
  exports: [Authenticator],
})
export class AuthModule {}
