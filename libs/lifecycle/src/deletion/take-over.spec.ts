import { decides, exactly } from '../testing/scenes.js';
import {
  BEING_DELETED,
  CONFIRMED,
  DELETING,
  intent,
  READY,
  RETAINED,
  SCHEDULES,
  tried,
} from '../testing/situations.js';

describe("a Shoot that gets another installation's label", () => {
  const LEAK = [{ type: 'reportLeak', cause: 'released' }];
  const SCHEDULED = { work: { undo: { hibernation: { schedules: SCHEDULES } } } };
  decides(
    { fresh: true },
    [
      [
        'gets its schedules and power state back if it was retained',
        [RETAINED, SCHEDULED],
        {
          step: 'undo',
          action: { patch: { spec: exactly({ hibernation: { enabled: null, schedules: SCHEDULES } }) } },
        },
      ],
      [
        "keeps the marks, which are that installation's now",
        [RETAINED, SCHEDULED, tried('undo')],
        { step: null, work: { undo: null, releasing: false } },
      ],
      ['gets a leak report if it was being deleted', [DELETING], { step: null, effects: LEAK }],
      [
        'does so too if our DELETE shows only now',
        [CONFIRMED, intent('delete', '9'), BEING_DELETED],
        { reasons: ['delete_sent', 'taken_over'], effects: LEAK },
      ],
      [
        'gets none if that installation is the one that deletes it',
        [READY, BEING_DELETED],
        { reasons: ['taken_over'], effects: [] },
      ],
    ].map(([name, layers, expected]) => [
      name,
      [...layers, { fresh: true, metadata: { labels: { 'shootkeeper.dev/installation': 'there' } } }],
      { state: 'released', ...expected },
    ]),
  );
});
