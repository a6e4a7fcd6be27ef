import assert from 'node:assert/strict';
import {
  annotationOf,
  errorsOf,
  FORCE_CODES,
  FORCE_CONFIRMATION,
  hasGivenUp,
  hasSucceeded,
  isOfThisDeletion,
  OPERATION_ANNOTATION,
  type Shoot,
} from '@app/lifecycle';
import { refused, Skip, type Check, type Context } from '../check.js';
import { checkEndOfDeletion } from './deleting.js';

/** Whether shootkeeper's own rule finds an error of this deletion with a code that allows force. */
export function hasCauseForForce(shoot: Shoot): boolean {
  return errorsOf(shoot).some(
    (error) => FORCE_CODES.some((code) => error.codes?.includes(code)) && isOfThisDeletion(shoot, error),
  );
}

async function untilCause({ shoot, signal }: Context) {
  const hasEnded = (each: Shoot) => hasSucceeded(each) && each.status?.lastOperation?.type === 'Delete';
  const found = await shoot.until('the deletion to fail', signal, (each) => hasCauseForForce(each) || hasEnded(each));
  assert(!hasEnded(found), 'The deletion succeeded, so this template cannot show a force.');
}

export const FORCING: Check[] = [
  {
    name: 'A failing deletion shows an error code that allows force, and shootkeeper can tell that it is of this deletion',
    isNeeded: true,
    async run(context) {
      const { shoot, template, signal } = context;
      await shoot.create(template);
      await shoot.until('the creation to end', signal, (each) => hasSucceeded(each) || hasGivenUp(each));
      await shoot.confirmAndDelete();
      await untilCause(context);
    },
  },
  {
    name: 'The operation retry is consumed by a failed deletion, which Gardener then tries again',
    isNeeded: true,
    async run(context) {
      const failed = await context.shoot.get();
      if (!hasGivenUp(failed)) throw new Skip('Gardener retries this error by itself.');
      const reply = await context.shoot.annotate({ [OPERATION_ANNOTATION]: 'retry' });
      assert(!annotationOf(reply, OPERATION_ANNOTATION), 'The annotation stayed.');
      assert(reply.metadata.generation > failed.metadata.generation, 'The generation did not rise.');
      await untilCause(context);
    },
  },
  {
    name: 'Force is accepted, and raises the generation',
    isNeeded: true,
    async run({ shoot }) {
      const { generation } = (await shoot.get()).metadata;
      const reply = await shoot.annotate({ [FORCE_CONFIRMATION]: 'true' });
      assert(reply.metadata.generation > generation, 'The generation did not rise.');
    },
  },
  {
    name: 'Force cannot be taken back',
    run: async ({ shoot }) =>
      void (await refused(shoot.annotate({ [FORCE_CONFIRMATION]: null }, { dryRun: true }), 422)),
  },
  { name: 'The forced deletion ends', run: checkEndOfDeletion },
];
