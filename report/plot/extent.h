// Which of a figure's points can be drawn, and the axes that hold them.
#pragma once

#include "report/plot/figure.h"

// Whether none of its points can be drawn.
bool extent_is_empty(const struct figure *figure, const struct curve *curve);
// Of this curve's points, the one that is nearest to a share of the way along the axis.
size_t extent_nearest_point(const struct figure *figure, const struct curve *curve,
                            const struct axis *x, double share);
// Whether any measurement, as opposed to a reference, would be drawn.
bool extent_has_data(const struct figure *figure);
// The panel with each open range fitted to its data.
struct panel extent_fit_panel(const struct figure *figure, int index);
