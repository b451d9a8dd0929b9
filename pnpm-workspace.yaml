packages:
  - packages/*
  - bench
  - examples
  - test
  - test/nest/v11
