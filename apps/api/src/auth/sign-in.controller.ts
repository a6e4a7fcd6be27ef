import { SignIn, SignInFinish, SignInMethods, SignInRenewal, SignInStart, StartedSignIn } from '@app/contract';
import { Body, Controller, Get, Post } from '@nestjs/common';
import { Endpoint } from '../http/index.js';
import { Open } from './access.js';
import { SignInService } from './sign-in.service.js';

const PROBLEMS = { 401: '`sign_in_failed`', 409: '`sign_in_not_configured`', 503: '`issuer_unavailable`' };

@Controller('v1/sign-in')
@Open()
export class SignInController {
  constructor(private readonly signIns: SignInService) {}

  @Get()
  @Endpoint('getSignInMethods', 'Say how people can sign in', { answer: SignInMethods })
  methods(): SignInMethods {
    return this.signIns.methods();
  }

  @Post('start')
  @Endpoint('startSignIn', "Get the address of the identity provider's sign-in page", {
    answer: StartedSignIn,
    problems: PROBLEMS,
  })
  start(@Body({ schema: SignInStart }) input: SignInStart): Promise<StartedSignIn> {
    return this.signIns.start(input);
  }

  @Post('finish')
  @Endpoint('finishSignIn', "Trade the identity provider's answer for a token", { answer: SignIn, problems: PROBLEMS })
  finish(@Body({ schema: SignInFinish }) input: SignInFinish): Promise<SignIn> {
    return this.signIns.finish(input);
  }

  @Post('renew')
  @Endpoint('renewSignIn', 'Trade a refresh token for a fresh token', { answer: SignIn, problems: PROBLEMS })
  renew(@Body({ schema: SignInRenewal }) input: SignInRenewal): Promise<SignIn> {
    return this.signIns.renew(input);
  }
}
