// How a problem's own programs give their verdicts, in the two protocols.

export const ICPC = { accepted: 42, rejected: 43 } as const;

export const TESTLIB = {
  accepted: 0,
  failed: 3,
  points: 7,
  /** These are a wrong answer, presentation error, something left over, and an early end. */
  rejected: [1, 2, 4, 8],
  /** A validator has no other word for a bad input than the one for its own failure. */
  invalid: [1, 2, 3],
  /** A program exits with this where the macro CONTESTER is defined. */
  acceptedByContester: 0xac,
  /** `_pc(n)` exits with n, of which a byte is kept. Where TESTSYS is defined, this is added first. */
  partialBaseOfTestsys: 50,
};
