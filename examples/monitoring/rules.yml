groups:
  - name: spillway
    rules:
      - alert: SpillwayNearLimit
        expr: |
          sum by (limiter, plan) (rate(spillway_near_limit_total[5m]))
            / sum by (limiter, plan) (rate(spillway_decisions_total{outcome="allowed"}[5m]))
            > 0.1
        for: 10m
        labels:
          severity: info
        annotations:
          summary: "{{ $labels.limiter }}: {{ $value | humanizePercentage }} of admitted {{ $labels.plan }} calls are near the limit"

      - alert: SpillwayDenying
        expr: |
          sum by (limiter, plan) (rate(spillway_decisions_total{outcome="denied"}[5m]))
            / sum by (limiter, plan) (rate(spillway_decisions_total[5m]))
            > 0.05
        # Longer than the range above, so that one burst does not fire it.
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.limiter }}: {{ $value | humanizePercentage }} of {{ $labels.plan }} calls are denied"

      - alert: SpillwayStoreDown
        expr: min by (limiter) (spillway_store_up) == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.limiter }}: an instance cannot use the store, so onStoreError decides"

      - alert: SpillwayShedding
        expr: sum by (limiter) (rate(spillway_shed_total{outcome="shed"}[2m])) > 0
        # Longer than the range above, so that one burst does not fire it.
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.limiter }}: overloaded, and shedding {{ $value | humanize }} requests a second"
