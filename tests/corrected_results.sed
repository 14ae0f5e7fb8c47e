# Results in tests/released that were wrong. Those files never change, so they are corrected here.

# An error above the rounding floor was shown as zero.
/--hz 60 --quadratic-drag 0.1$/,/^exit/ { /^rk4/ s/ 0\.000000/-1.93e-07/g }
/--hz 60 --drag 1 --integrator verlet,rk4$/,/^exit/ { /^rk4/ s/ 0\.000000/-8.52e-09/g }

# This lag is within its bound at the rates that were asked for. It was mended for the sake of 10 Hz.
/glide.rule --format csv --columns cause,line$/,/^exit/ { /^lag,6$/d }

# A lag that only our own edit brings out was said to harm the user's jump.
/forgot-dt.rule --format json/,/^exit/ { /"lag"/ s/"apex"/null/ }

# The jump was held to its own height at 60 Hz, though it was given another.
/semi-implicit-euler --height 3 --time 0.4 --format csv --columns cause,line,error_before,error_after$/,/^exit/ {
    s/^lag,2,.*/lag,2,-0.08333333333333337,-0.0010405827263264555/
}
