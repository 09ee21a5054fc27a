// Subsquid looks for its entities at this path.
const { EntitySchema } = require('typeorm');

class Transfer {}

const schema = new EntitySchema({
  name: 'Transfer',
  target: Transfer,
  tableName: 'transfers',
  columns: {
    id: { type: 'text', primary: true },
    txHash: { type: 'text' },
    blockHeight: { type: 'integer' },
    sender: { type: 'text' },
    recipient: { type: 'text' },
    amount: { type: 'numeric' },
  },
});

module.exports = { Transfer, schema };
