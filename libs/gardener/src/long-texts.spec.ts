import * as fc from 'fast-check';
import { cutLongTexts } from './long-texts.js';

function afterCutting(description: string, errors: string[]) {
  const status = {
    lastOperation: { description },
    lastErrors: errors.map((text) => ({ description: text, codes: ['A'] })),
  };
  cutLongTexts(status);
  return status;
}

it('leaves texts of ordinary length as they are', () => {
  const error = 'x'.repeat(3900);
  expect(afterCutting(`[${error}]`, [error])).toEqual({
    lastOperation: { description: `[${error}]` },
    lastErrors: [{ description: error, codes: ['A'] }],
  });
});

it('keeps the start and the end of a 500 KB error', () => {
  const error = `task "Destroying" failed: ${'🌱'.repeat(250_000)} subnet is in use`;
  const status = afterCutting(`Flow encountered task errors: [${error}]`, [error]);
  expect(status.lastErrors[0]!.description).toMatch(
    /^task "Destroying" failed: .* cut from 500043 .* subnet is in use$/,
  );
  expect(status.lastErrors[0]!.description.isWellFormed()).toBe(true);
  expect(JSON.stringify(status).length).toBeLessThan(12_200);
});

it('cuts the messages of conditions, constraints and maintenance', () => {
  const long = 'x'.repeat(100_000);
  const status = {
    ...{ conditions: [{ message: long }], constraints: [{ message: long }] },
    lastMaintenance: { description: long, failureReason: long },
  };
  cutLongTexts(status);
  expect(JSON.stringify(status).length).toBeLessThan(10_200);
});

it('keeps whether the operation quotes each error, even if two differ only in the part that is cut', () => {
  const padding = fc.constantFrom(0, 450, 1990, 2000, 30_000).map((length) => 'x'.repeat(length));
  const text = fc.tuple(padding, fc.nat(3), padding).map((parts) => `task ${parts.join('')}.`);
  const errors = fc.array(fc.record({ text, isQuoted: fc.boolean() }), { maxLength: 40, size: 'max' });
  return fc.assert(
    fc.property(padding, errors, (start, errors) => {
      const texts = errors.map(({ text }) => text);
      const whole = start + texts.filter((_, i) => errors[i]!.isQuoted).join(' ');
      const { lastOperation, lastErrors } = afterCutting(whole, texts);
      expect(lastErrors.map(({ description }) => lastOperation.description.includes(description))).toEqual(
        texts.map((text) => whole.includes(text)),
      );
      expect(lastOperation.description.length).toBeLessThan(45_000);
    }),
    { seed: 1 },
  );
});
