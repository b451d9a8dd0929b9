rule_files:
  - rules.yml

# Each series has one sample a minute.
tests:
  - name: near the limit fires for a plan with a lasting share above 10%
    interval: 1m
    input_series:
      - series: spillway_decisions_total{limiter="api",policy="api",plan="base",outcome="allowed"}
        values: 0+100x20
      - series: spillway_decisions_total{limiter="api",policy="api",plan="base",outcome="denied"}
        values: 0+100x20
      - series: spillway_near_limit_total{limiter="api",policy="api",plan="base"}
        values: 0+11x20
      - series: spillway_decisions_total{limiter="api",policy="api",plan="pro",outcome="allowed"}
        values: 0+100x20
      - series: spillway_near_limit_total{limiter="api",policy="api",plan="pro"}
        values: 0+9x20
    alert_rule_test:
      - { alertname: SpillwayNearLimit, eval_time: 10m, exp_alerts: [] }
      - alertname: SpillwayNearLimit
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: info, limiter: api, plan: base }
            exp_annotations: { summary: "api: 11% of admitted base calls are near the limit" }

  - name: denying fires for a plan with a lasting share above 5%
    interval: 1m
    input_series:
      - series: spillway_decisions_total{limiter="api",policy="api",plan="base",outcome="allowed"}
        values: 0+94x20
      - series: spillway_decisions_total{limiter="api",policy="api",plan="base",outcome="denied"}
        values: 0+6x20
      - series: spillway_decisions_total{limiter="api",policy="api",plan="pro",outcome="allowed"}
        values: 0+96x20
      - series: spillway_decisions_total{limiter="api",policy="api",plan="pro",outcome="denied"}
        values: 0+4x20
    alert_rule_test:
      - { alertname: SpillwayDenying, eval_time: 10m, exp_alerts: [] }
      - alertname: SpillwayDenying
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, limiter: api, plan: base }
            exp_annotations: { summary: "api: 6% of base calls are denied" }

  - name: denying ignores a dry run and a single burst
    interval: 1m
    input_series:
      - series: spillway_decisions_total{limiter="trial",policy="trial",plan="base",outcome="would_deny"}
        values: 0+100x20
      - series: spillway_decisions_total{limiter="api",policy="api",plan="base",outcome="allowed"}
        values: 0+100x20
      - series: spillway_decisions_total{limiter="api",policy="api",plan="base",outcome="denied"}
        values: 0x9 5000x10
    alert_rule_test:
      - { alertname: SpillwayDenying, eval_time: 14m, exp_alerts: [] }
      - { alertname: SpillwayDenying, eval_time: 20m, exp_alerts: [] }

  - name: store down fires after a minute on any one instance, and ends with the outage
    interval: 1m
    input_series:
      - series: spillway_store_up{limiter="api",instance="a"}
        values: 1 1 1 1 1
      - series: spillway_store_up{limiter="api",instance="b"}
        values: 1 0 0 0 1
    alert_rule_test:
      - { alertname: SpillwayStoreDown, eval_time: 1m, exp_alerts: [] }
      - alertname: SpillwayStoreDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: { severity: critical, limiter: api }
            exp_annotations: { summary: "api: an instance cannot use the store, so onStoreError decides" }
      - { alertname: SpillwayStoreDown, eval_time: 4m, exp_alerts: [] }

  - name: shedding fires when it lasts, ends with it, and ignores a dry run and a single burst
    interval: 1m
    input_series:
      - series: spillway_shed_total{limiter="api",outcome="shed"}
        values: 0+120x10 1200x10
      - series: spillway_shed_total{limiter="trial",outcome="would_shed"}
        values: 0+120x20
      - series: spillway_shed_total{limiter="db",outcome="shed"}
        values: 0x6 5000x13
    alert_rule_test:
      - { alertname: SpillwayShedding, eval_time: 4m, exp_alerts: [] }
      - alertname: SpillwayShedding
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: critical, limiter: api }
            exp_annotations: { summary: "api: overloaded, and shedding 2 requests a second" }
      - { alertname: SpillwayShedding, eval_time: 13m, exp_alerts: [] }
