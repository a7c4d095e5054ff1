import { EventLog } from '@ojas/core';
import { expect, it } from 'vitest';
import { ConfidenceRoutingTable } from './confidence-routing-table.js';
import { ModelRouter } from './model-router.js';

function teach({ table }: ModelRouter, taskClass: string, successes: number, failures = 0): void {
  for (let trial = 0; trial < successes + failures; trial++) {
    table.record({ taskClass, model: 'cheap', success: trial < successes });
  }
}

it.each([
  [0, 0, 'strong', 'sparse_data'],
  [29, 0, 'strong', 'sparse_data'],
  [34, 0, 'strong', 'below_bar'],
  [35, 0, 'cheap', 'proven'],
  [95, 5, 'strong', 'below_bar'],
  [190, 10, 'cheap', 'proven'],
])('sends a class with %i successes and %i failures to the %s model', (successes, failures, model, rule) => {
  const router = new ModelRouter();
  teach(router, 'summary', successes, failures);
  expect(router.route({ taskClass: 'summary' })).toMatchObject({ model, rule, successes });
  expect(router.route({ taskClass: 'translation' }).rule).toBe('sparse_data');
});

it('never trusts sparse data, however low the bar', () => {
  const router = new ModelRouter({ minSuccessRate: 0 });
  teach(router, 'summary', 5);
  expect(router.route({ taskClass: 'summary' }).model).toBe('strong');
});

it.each([
  ['security_review', 'safety_critical'],
  ['RefundPayments', 'safety_critical'],
  ['prod-deploy', 'safety_critical'],
  ['author_bio', 'proven'],
])('judges a flawless record on %s as %s', (taskClass, rule) => {
  const router = new ModelRouter({ safetyCriticalClasses: ['Deploy'] });
  teach(router, taskClass, 200);
  expect(router.route({ taskClass }).rule).toBe(rule);
  expect(router.route({ taskClass, safetyCritical: true }).model).toBe('strong');
});

it('drops a model that gets worse, however long its good record', () => {
  const router = new ModelRouter();
  teach(router, 'summary', 2000, 12);
  expect(router.route({ taskClass: 'summary' })).toMatchObject({ model: 'strong', trials: 200 });
});

it('logs each decision, and rebuilds its table from a checkpoint and the events after it', () => {
  const [log, copy] = [new EventLog(), new EventLog()];
  const router = new ModelRouter({}, { log });
  teach(router, 'summary', 30, 1);
  const checkpoint = log.checkpoint();
  teach(router, 'summary', 30);
  const { successes, trials, lowerBound } = router.route({ taskClass: 'summary' });
  const table = new ConfidenceRoutingTable({}, { log: copy });
  copy.restore({ checkpoint, events: log.getEvents({ afterSeq: checkpoint.head.seq }) });
  expect(table.getEvidence('summary', 'cheap')).toEqual({ successes, trials, lowerBound });
  expect(log.getEvents({ eventType: 'model_routed' })).toMatchObject([
    { details: { model: 'cheap', trials: 61 } },
  ]);
});

it.each(['SQLSecurity', 'oauth2_login', 'OAuthFlow'])('finds the critical word in %s', (taskClass) => {
  expect(new ModelRouter().route({ taskClass }).rule).toBe('safety_critical');
});
