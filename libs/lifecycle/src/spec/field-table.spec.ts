import { SHOOT_SPEC_FIELDS } from './field-table.js';

// Gardener's DNSExposure has no fields.
const types = Object.entries(SHOOT_SPEC_FIELDS).filter(([type]) => type !== 'DNSExposure');

it.each(types)('%s has well-formed fields of known types', (_type, fields) => {
  const known = [...Object.keys(SHOOT_SPEC_FIELDS), 'string', 'boolean', 'integer', 'number', 'object', 'scalar'];
  for (const field of fields.split(/\s+/)) {
    const [name, type = 'string'] = field.split(':');
    expect(name).toMatch(/^[a-z]\w*$/);
    expect(known).toContain(type.replace('[]', ''));
  }
});
