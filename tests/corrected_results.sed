# Results in tests/released that were wrong. Those files never change, so they are corrected here.

# An error above the rounding floor was shown as zero.
/--hz 60 --quadratic-drag 0.1$/,/^exit/ { /^rk4/ s/ 0\.000000/-1.93e-07/g }
/--hz 60 --drag 1 --integrator verlet,rk4$/,/^exit/ { /^rk4/ s/ 0\.000000/-8.52e-09/g }
