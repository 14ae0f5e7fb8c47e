// RK4 under quadratic drag with Boost.odeint, in its fastest form: a fixed array and a lambda.
#include "scripts/peers/jumps.h"

#include <array>
#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>

using body = std::array<double, 2>;

static double apex_of(double u, double g, const double *step, int trial) {
    (void)trial;
    double dt = *step;
    auto forces = [g](const body &now, body &rates, double) {
        rates = {now[1], -g - QUADRATIC_DRAG * now[1] * fabs(now[1])};
    };
    boost::numeric::odeint::runge_kutta4<body> stepper;
    body now = {0, u};
    double apex = 0;
    do {
        stepper.do_step(forces, now, 0, dt);
        if (now[0] > apex)
            apex = now[0];
    } while (now[0] > 0);
    return apex;
}

int main() {
    return print_summaries(QUADRATIC_DRAG, 1, apex_of);
}
