"""One roll, and a whole turn on it."""

DICE = "H.H. HH.. RRR. HRHRo"
TURN = "B1 H.H., B2 HRHRo, A2 RR.R, B3 HH.."
