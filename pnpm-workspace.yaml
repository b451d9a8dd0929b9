packages:
  - packages/*
  - examples
  - test
