version: 1
rules:
  - id: deploys
    reason: A person watches each one.
    outcome: ask
    forbid: {command: make deploy}
  - id: promo
    outcome: pause
    forbid: {contains: discount, except: {path: docs/}}
  - id: refunds
    limit: {tool: refund, max: 1, per: 30d, by: args.order}
