# Three candidates for `spillway replay --config`: a name, and then a policy or a list of policies.
strict: { algorithm: sliding-window, limit: 30, window: 1m }
bursty: { algorithm: token-bucket, limit: 60, window: 1m }
smooth: { algorithm: leaky-bucket, limit: 100, window: 1m, maxWait: 20s }
