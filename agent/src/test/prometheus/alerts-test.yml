rule_files: [../../../../config-examples/prometheus-alerts.yml]
tests:
  - name: only an enforced rule that refuses over a tenth of its calls alerts
    interval: 1m
    input_series:
      - { series: 'ratelimit_calls_total{rule="login",dry_run="false",outcome="admitted"}', values: 0+30x20 }
      - { series: 'ratelimit_calls_total{rule="login",dry_run="false",outcome="rejected"}', values: 0+10x20 }
      - { series: 'ratelimit_calls_total{rule="calm",dry_run="false",outcome="admitted"}', values: 0+99x20 }
      - { series: 'ratelimit_calls_total{rule="calm",dry_run="false",outcome="rejected"}', values: 0+1x20 }
      - { series: 'ratelimit_calls_total{rule="trial",dry_run="true",outcome="rejected"}', values: 0+50x20 }
    alert_rule_test:
      - eval_time: 20m
        alertname: RateLimitRefusesMuch
        exp_alerts:
          - exp_labels: { severity: warning, rule: login, dry_run: "false" }
            exp_annotations: { summary: login refuses 25% of its calls }

  - name: only long waits alert
    interval: 1m
    input_series:
      - { series: 'ratelimit_wait_seconds_bucket{rule="slow",dry_run="false",le="5.0"}', values: 0+5x20 }
      - { series: 'ratelimit_wait_seconds_bucket{rule="slow",dry_run="false",le="10.0"}', values: 0+9x20 }
      - { series: 'ratelimit_wait_seconds_bucket{rule="slow",dry_run="false",le="+Inf"}', values: 0+9x20 }
      - { series: 'ratelimit_wait_seconds_bucket{rule="quick",dry_run="false",le="5.0"}', values: 0+9x20 }
      - { series: 'ratelimit_wait_seconds_bucket{rule="quick",dry_run="false",le="+Inf"}', values: 0+9x20 }
    alert_rule_test:
      - eval_time: 20m
        alertname: RateLimitDelaysLong
        exp_alerts:
          - exp_labels: { severity: warning, rule: slow, dry_run: "false" }
            exp_annotations: { summary: Calls delayed by slow wait over 5 s }
