import fastify from 'fastify';
import pg from 'pg';

// The service's own query, with no authentication, validation or metrics around it.
const pool = new pg.Pool({ connectionString: process.env.DB_URL, max: 16 });
const app = fastify();
app.get(
  '/api/v1/transfers/:id',
  async (request) => (await pool.query(process.env.QUERY, [request.params.id])).rows[0],
);
console.log(`Listening on ${await app.listen({ host: '127.0.0.1', port: 0 })}`);
