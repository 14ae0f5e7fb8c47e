#include "bench/present/tables/labels.h"

#include "bench/base/memory.h"
#include "bench/base/text.h"

#include <ctype.h>
#include <string.h>

// Any other goes by its name in `list`.
static const char *const trade_names[][2] = {
    {"explicit-euler", "explicit Euler"},
    {"semi-implicit-euler", "semi-implicit Euler"},
    {"implicit-euler", "implicit Euler"},
    {"velocity-verlet", "velocity Verlet"},
    {"position-verlet", "position Verlet"},
    {"rk4", "RK4"},
    {"average-velocity", "average velocity"},
    {"apex-split", "apex split"},
    {"gsl-rk2", "GSL RK2"},
    {"gsl-rk4", "GSL RK4"},
    {"gsl-rkf45", "GSL RKF45"},
    {"gsl-rkck", "GSL Cash–Karp"},
    {"gsl-rk8pd", "GSL RK8PD"},
    {"gsl-rk1imp", "GSL implicit Euler"},
    {"gsl-rk2imp", "GSL implicit RK2"},
    {"gsl-rk4imp", "GSL implicit RK4"},
    {"gsl-bsimp", "GSL Bulirsch–Stoer"},
    {"gsl-msadams", "GSL Adams"},
    {"gsl-msbdf", "GSL BDF"},
    {"box2d", "Box2D 2.4"},
    {"box2d3", "Box2D 3"},
    {"chipmunk", "Chipmunk2D"},
    {"godot-rigid", "Godot RigidBody"},
    {"godot-character", "Godot CharacterBody"},
    {"quake3", "Quake III"},
    {"ode", "ODE"},
    {"physx", "PhysX"},
    {"matter", "Matter.js"},
    {"planck", "Planck.js"},
    {"cannon", "cannon-es"},
    {"mujoco", "MuJoCo"},
    {"kaplay", "KAPLAY"},
    {"haxeflixel", "HaxeFlixel"},
    {"gamemaker", "GameMaker"},
    {"bullet", "Bullet"},
    {"unity", "Unity"},
    {"jolt", "Jolt"},
    {"rapier", "Rapier"},
    {"havok", "Havok"},
    {"phaser", "Phaser"},
    {"excalibur", "Excalibur"},
    {"source", "Source"},
    {"avian", "Avian"},
};

const char *label_of_integrator(const struct integrator *integrator) {
    if (integrator->label)
        return integrator->label;
    for (size_t i = 0; i < COUNT_OF(trade_names) && !integrator->is_users; i++)
        if (strcmp(trade_names[i][0], integrator->method.name) == 0)
            return trade_names[i][1];
    return integrator->method.name;
}

char *label_of_series(const struct series *series) {
    char *label = text_create("%s", label_of_integrator(series->integrator));
    if (series->precision != integrator_precision(series->integrator))
        text_append(&label, " in %s", run_precision_names[series->precision]);
    return label;
}

char *label_of_correction(struct correction correction) {
    static const char *const words[] = {
        [NO_CORRECTION] = "no correction", [HALF_STEP] = "half step", [FULL_STEP] = "full step"};
    if (correction.kind <= FULL_STEP)
        return text_create("%s", words[correction.kind]);
    return text_create("%s%s", correction.kind == GIVEN_FACTOR ? "c = " : "",
                       series_correction_text(correction).text);
}

char *label_with_correction(const struct series *series) {
    char *label = label_of_series(series);
    if (series->correction.kind != NO_CORRECTION) {
        text_append(&label, " + ");
        text_append_owned(&label, label_of_correction(series->correction));
    }
    return label;
}

char *label_capitalised(char *label, const struct integrator *integrator) {
    if (!integrator->label && !integrator->is_users)
        *label = (char)toupper((unsigned char)*label);
    return label;
}
