// The steppers of GSL's odeiv2, behind the plugin interface.
#ifndef INTEGRATORS_GSL_H
#define INTEGRATORS_GSL_H

#include "integrators/integrator.h"

// NULL past the last one.
const struct integrator *gsl_integrator(size_t index);

#endif
