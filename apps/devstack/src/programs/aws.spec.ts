import { withLoopbackAws } from './aws.js';

it.each([
  [undefined, 'http://127.0.0.1:0'],
  ['https://aws.example', 'http://127.0.0.1:0'],
  ['http://127.0.0.1:5000', 'http://127.0.0.1:5000'],
])('turns the endpoint %s into %s, and drops all other AWS settings', (AWS_ENDPOINT_URL, expected) => {
  const env = withLoopbackAws({ AWS_ENDPOINT_URL, AWS_PROFILE: 'live', AWS_ENDPOINT_URL_EC2: 'x', HOME: '/home' });
  expect(env).toMatchObject({ AWS_ENDPOINT_URL: expected, AWS_EC2_METADATA_DISABLED: 'true', HOME: '/home' });
  expect([env.AWS_PROFILE, env.AWS_ENDPOINT_URL_EC2]).toEqual([undefined, undefined]);
});
