#!/usr/bin/env bash
# Checks that the peers reach jumpbench's results, then times them side by side. `make bench` runs it.
set -euo pipefail
export LC_ALL=C
root=$(realpath "$(dirname "$0")/..")
cd "${1:?usage: scripts/bench.sh BUILD_FOLDER}"

sweep="./jumpbench sweep --height 1:5.5:0.5 --time 0.25:0.6:0.05 --format csv"
rates="--hz 20:2000:log4096"
rk4="$sweep $rates --summary --integrator rk4 --quadratic-drag 0.05"
euler="$sweep $rates --integrator semi-implicit-euler --threads 1"
summary="$sweep $rates --summary --threads 1"
step="$summary --step v-=g*dt;y+=v*dt"
platformer="$euler --summary --fall-gravity 2 --hang 2 --max-fall 18 --cut 0.5 --hold 0.2"
jitter="$sweep --hz 20:2000:log64 --trials 64 --jitter 0.2 --summary --threads 1"

# agree TOLERANCE PEER COMMAND: each of the peer's columns, by name, within a relative tolerance.
agree() {
    local -a command
    read -ra command <<<"$3"
    awk -F, -v tolerance="$1" -v peer="$2" '
        (peer | getline line) <= 0 { bad++; exit }
        { count = split(line, theirs, ",") }
        NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; split(line, names, ","); next }
        {
            for (i = 1; i <= count; i++) {
                ours = $column[names[i]]
                gap = (ours - theirs[i]) / (ours + 0 ? ours : 1)
                if (theirs[i] ~ /^-?[0-9]/)
                    bad += ours == "" || gap > tolerance || -gap > tolerance
                else
                    bad += ours != theirs[i]
            }
        }
        END {
            bad += NR < 2 || (peer | getline line) > 0
            printf "%s: %s on %d rows, to %g\n", peer, bad ? "DIFFERS" : "agrees", NR - 1, tolerance
            exit bad > 0
        }' < <("${command[@]}")
}

agree 1e-11 peers/plain_loop "$euler --summary"
agree 1e-11 peers/plain_loop "$step"
agree 1e-3 peers/plain_loop "$summary --integrator unity" # in single precision
agree 1e-11 peers/jitter_loop "$jitter --integrator semi-implicit-euler"
agree 1e-11 peers/jitter_loop "$jitter --step v-=g*dt;y+=v*dt"
agree 1e-9 peers/platformer_loop "$platformer"
agree 1e-11 peers/array_loop "$rk4"
agree 1e-11 peers/unfused_array_loop "$rk4"
agree 1e-11 peers/odeint_loop "$rk4"
agree 1e-4 peers/gsl_loop "$rk4" # its half steps are more accurate
agree 0 peers/printf_rows "$euler"

# A machine's speed drifts, so each pair takes turns. The GSL loop is slow, and runs in one round.
contenders=(-n gsl peers/gsl_loop)
for ((round = 0; round < ${ROUNDS:-9}; round++)); do
    contenders+=(-n odeint peers/odeint_loop
        -n arrays peers/array_loop -n rk4 "$rk4 --threads 1" -n unfused peers/unfused_array_loop
        -n rk4-two "$rk4 --threads 2"
        -n plain peers/plain_loop -n euler "$euler --summary"
        -n step "$summary --step 'v -= g*dt; y += v*dt'" -n unity "$summary --integrator unity"
        -n platformer-loop peers/platformer_loop -n platformer "$platformer"
        -n tick "$euler --summary --tick 60"
        -n jitter-loop peers/jitter_loop -n jitter "$jitter --integrator semi-implicit-euler"
        -n jitter-step "$jitter --step 'v -= g*dt; y += v*dt'"
        -n rows "$euler" -n printf peers/printf_rows)
done
echo "Timing them with hyperfine, which takes a few minutes"
hyperfine --runs 3 --export-csv bench.csv "${contenders[@]}" >bench.log 2>&1 || {
    cat bench.log >&2
    exit 3
}

echo
./jumpbench time --integrator rk4 --repeats 1 2>&1 | sed -n 's/.* samples on //p'
awk -F, '
    function compare(what, peer, ours,    count, i, j, ratio, by_size, middle) {
        count = rounds[peer] < rounds[ours] ? rounds[peer] : rounds[ours]
        for (i = 1; i <= count; i++) {
            ratio[i] = seconds[peer, i] / seconds[ours, i]
            for (j = i; j > 1 && ratio[by_size[j - 1]] > ratio[i]; j--)
                by_size[j] = by_size[j - 1]
            by_size[j] = i
        }
        middle = by_size[int((count + 1) / 2)]
        printf "%-28s %6.0f ms %6.0f ms %6.2fx  %5.2f to %5.2f\n", what, 1000 * seconds[peer, middle],
            1000 * seconds[ours, middle], ratio[middle], ratio[by_size[1]], ratio[by_size[count]]
    }
    # From version 2 on, hyperfine has a prefix on each name.
    NR == 1 {
        for (i = 1; i <= NF; i++) { sub(/^time_wall_clock_/, "", $i); column[$i] = i }
        if (!column["command"] || !column["median"]) { print "bench.csv has no median"; exit 3 }
        next
    }
    {
        name = $column["command"]
        unit = column["unit"] && $column["unit"] ~ /^m/ ? 0.001 : 1
        seconds[name, ++rounds[name]] = $column["median"] * unit
    }
    END {
        if (!column["median"]) exit 3
        printf "%-28s %9s %9s %7s  %s\n", "the median round", "peer", "jumpbench", "ratio", "all rounds"
        compare("RK4 against Boost.odeint", "odeint", "rk4")
        compare("RK4 against arrays of 64", "arrays", "rk4")
        compare("The same without FMA", "unfused", "rk4")
        compare("RK4 against a GSL loop", "gsl", "rk4")
        compare("Euler against a plain loop", "plain", "euler")
        compare("A rule against a plain loop", "plain", "step")
        compare("unity against a plain loop", "plain", "unity")
        compare("Euler, both as a platformer", "platformer-loop", "platformer")
        compare("Euler, both with jitter", "jitter-loop", "jitter")
        compare("A rule, both with jitter", "jitter-loop", "jitter-step")
        compare("A tick against even steps", "euler", "tick")
        compare("Two threads against one", "rk4", "rk4-two")
        compare("CSV against printf", "printf", "rows")
    }' bench.csv

echo
for rows in 1000000 10000000; do
    read -ra command <<<"$sweep --integrator semi-implicit-euler --hz 20:2000:log$((rows / 80))"
    env time -f "$rows rows of CSV: %e s, peak memory %M KiB" "${command[@]}" >/dev/null
done

# Code that has no bearing on the jump should cost the game reader next to nothing.
time_reading() {
    mkdir -p games
    printf '%s\n' 'extends CharacterBody3D' 'var count = 0' "$3" 'func _physics_process(delta):' \
        $'\tif is_on_floor() and Input.is_action_just_pressed("jump"): velocity.y = 10.0' \
        $'\tvelocity.y -= 20.0 * delta' "$2" $'\tmove_and_slide()' >games/player.gd
    env time -f "Reading a script with $1: %e s, peak memory %M KiB" \
        ./jumpbench sweep --game games/player.gd --hz 60 2>&1 >/dev/null | grep -v '^jumpbench: .*\(is read with\|stands on\)'
}
echo
time_reading 'only a jump' '' ''
time_reading 'a loop of 40 by 40' $'\tfor i in 40:\n\t\tfor j in 40: count += i * j' ''
time_reading '1,000 helpers' "$(printf '\thelper_%d(delta)\n' {1..1000})" \
    "$(printf 'func helper_%d(step): count += step\n' {1..1000})"

echo
if [[ -f $root/out/playground.html && -d $root/build/playground ]] && command -v chromium >/dev/null; then
    JUMPBENCH=$PWD/jumpbench env -C "$root/build/playground" node tests/redraw.js
    env -C "$root/build/playground" node tests/memory.js
else
    echo "To time the page too, run scripts/playground.sh and scripts/packages.sh browser first."
fi
