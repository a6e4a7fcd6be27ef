import { withLoopbackAws } from './aws.js';

const OWN = 'http://127.0.0.1:3000/no-aws';

it.each([
  // The SDK reads port 0 as port 80.
  ['http://127.0.0.1:0', OWN],
  [undefined, OWN],
  ['https://aws.example', OWN],
  ['http://127.0.0.1:5000', 'http://127.0.0.1:5000'],
])('turns the endpoint %s into %s, and drops all other AWS settings', (AWS_ENDPOINT_URL, expected) => {
  const env = withLoopbackAws({ AWS_ENDPOINT_URL, AWS_PROFILE: 'live', AWS_ENDPOINT_URL_EC2: 'x', HOME: '/home' }, OWN);
  expect(env).toMatchObject({ AWS_ENDPOINT_URL: expected, AWS_EC2_METADATA_DISABLED: 'true', HOME: '/home' });
  expect([env.AWS_PROFILE, env.AWS_ENDPOINT_URL_EC2]).toEqual([undefined, undefined]);
});
