// The steppers of GSL's odeiv2, behind the plugin interface.
#pragma once

#include "integrators/integrator.h"

// NULL past the last one.
const struct integrator *gsl_integrator(size_t index);
