// What Redis's errors mean for the store.

/** The server takes no writes at all. Any other error inside the script concerns one call's keys alone. */
export const REFUSES_WRITES: RegExp = /\b(?:OOM|READONLY|MISCONF|NOREPLICAS)\b/

/** The user's ACL forbids something, in the words of any version. */
export const LACKS_PERMISSION: RegExp = /\bNOPERM\b|ACL failure|The user executing the script/

/** A cluster's answer while a hash slot moves to another node, bare or as ioredis wraps it. It concerns that one alone. */
export const HASH_SLOT_IS_MOVING: RegExp = /^TRYAGAIN\b|^Too many Cluster redirections.*\b(?:TRYAGAIN|MOVED|ASK)\b/

export const MIXED_HASH_SLOTS: RegExp = /\bCROSSSLOT\b/

/** The server answered, and did not run the call. After any other error, it may have. */
export const DID_NOT_RUN: RegExp =
  /\b(?:OOM|READONLY|MISCONF|NOREPLICAS|NOPERM|NOAUTH|LOADING|BUSY|MASTERDOWN|CLUSTERDOWN|TRYAGAIN|MOVED|ASK)\b/
