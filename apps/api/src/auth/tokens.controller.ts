import { IssuedToken, type Principal, Token, TokenInput, TokenList, TokenListQuery, TokenQuery } from '@app/contract';
import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { Endpoint, IdParam } from '../http/index.js';
import { HoldsSecret } from '../idempotency/holds-secret.js';
import { Access, Caller } from './access.js';
import { TokensService } from './tokens.service.js';

@Controller('v1/admin/tokens')
@Access('admin')
export class TokensController {
  constructor(private readonly tokens: TokensService) {}

  @Post()
  @HoldsSecret()
  @Endpoint('createToken', 'Issue a token', { status: 201, answer: IssuedToken })
  issue(@Caller() caller: Principal, @Body({ schema: TokenInput }) input: TokenInput): Promise<IssuedToken> {
    return this.tokens.issue(caller, input);
  }

  @Get()
  @Endpoint('listTokens', 'List tokens, without their secrets', { answer: TokenList })
  list(@Query({ schema: TokenListQuery }) query: TokenListQuery): Promise<TokenList> {
    return this.tokens.list(query);
  }

  @Get(':id')
  @Endpoint('getToken', 'Show a token, without its secret', { answer: Token })
  get(@IdParam() id: string, @Query({ schema: TokenQuery }) query: TokenQuery): Promise<Token> {
    return this.tokens.get(id, query);
  }

  @Delete(':id')
  @Endpoint('revokeToken', 'Revoke a token at once; it stays on record', { answer: Token })
  revoke(@Caller() caller: Principal, @IdParam() id: string): Promise<Token> {
    return this.tokens.revoke(caller, id);
  }
}
