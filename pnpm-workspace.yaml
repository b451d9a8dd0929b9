packages:
  - packages/*
  - bench
  - examples
  - test
