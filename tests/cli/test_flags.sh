#!/usr/bin/env bash
# Every flag of every command and figure changes the result, or is named on stderr.
set -euo pipefail
jumpbench=$(realpath "${1:-build}")/jumpbench
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cc -shared -fPIC -Iintegrators tests/plugins/adjustable.c -o "$scratch/mine.so" -lm
cd "$scratch"
echo 'const share = 1; if (released) v *= 0.5; y += v*dt; v += a(v)*dt*share' >own.rule
for frame in {1..90}; do echo "a.exe,$((frame % 30 ? 15 + frame % 4 : 60)),$((frame % 7 + 12))"$'\n'"b.exe,9,9"; done |
    sed '1i Application,dt_ms,other' >two.csv
for frame in {1..90}; do echo $((frame % 30 ? 15 + frame % 4 : 60)); done >log.txt
printf '%s\n' 'extends CharacterBody3D' 'func _process(delta):' \
    '  if Input.is_action_just_pressed("jump"): velocity.y = 15' '  velocity.y -= 37*delta' '  move_and_slide()' >player.gd
printf 'name,height,time\nhop,1,0.3\n' >sheet.csv

jump='--height 3 --time 0.41'
euler='--integrator semi-implicit-euler'
loop="$jump $euler"
# What a flag is added to, and the flag with its value. Another flag in the first part is left out
# where the command does not take it.
declare -A pairs=(
    [height]="--time 0.41 --gravity 30 --min-apex 2.7 $euler|$loop --min-apex 2.7"
    [time]="--height 3 --gravity 30 $euler|$loop"
    [velocity]="$loop|--height 3 --velocity 9 $euler"
    [gravity]="$loop|--height 3 --gravity 9 $euler"
    [apex-distance]="--height 3 --speed 4 --time 0.41 $euler|--height 3 --speed 4 --apex-distance 1 $euler"
    [integrator]="$loop|$jump --integrator explicit-euler"
    [plugin]="$jump|+--plugin ./mine.so" [rule]="$jump|+--rule own.rule" [step]="$jump|+--step y+=v*dt;v+=a(v)*dt"
    [game]="$jump|+--game player.gd" [button]='+--button jump'
    [set]="$jump --rule own.rule|+--set share=1.5" [hold]="$jump --rule own.rule|+--hold 0.1"
    [gsl-tolerance]="$loop|+--gsl-tolerance 1e-3" [design-hz]="$loop|+--design-hz 30"
    [speed]='+--speed 4' [drag]='+--drag 2' [quadratic-drag]='+--quadratic-drag 0.1' [fall-gravity]='+--fall-gravity 2'
    [hang]='+--hang 5' [hang-gravity]="$loop --hang 5|+--hang-gravity 0.2" [max-fall]='+--max-fall 6'
    [cut]="$loop --hold 0.1|+--cut 0.5"
    [land-at]='+--land-at 2.9' [ground]="$loop --precision f32|+--ground 1e6" [substeps]='+--substeps 9'
    [hz]='+--hz 11' [dt]='+--dt 0.07' [precision]="$loop --ground 1e6|+--precision f32"
    [correction]='+--correction 0.7' [launch]='+--launch 17'
    [correction-dt]="$loop --correction half-step|+--correction-dt 0.05"
    [jitter]='+--jitter 0.6' [seed]="$loop --jitter 0.6|+--seed 5" [trials]="$loop --jitter 0.6|+--trials 3"
    [trial]="$loop --jitter 0.6|+--trial 3" [tick]='+--tick 17' [max-dt]='+--max-dt 0.005'
    [frames]='+--frames log.txt' [process]="$loop --frames two.csv --process b.exe|$loop --frames two.csv --process a.exe"
    [frames-column]="$loop --frames two.csv --process a.exe|+--frames-column other --frames-unit ms"
    [frames-unit]="$loop --frames log.txt|+--frames-unit us" [frames-kind]="$loop --frames log.txt|+--frames-kind timestamps"
    [min-apex]='+--min-apex 3.2' [max-apex]='+--max-apex 2' [min-distance]="$loop --speed 4|+--min-distance 9"
    [max-distance]="$loop --speed 4|+--max-distance 1" [hitch]='+--hitch 0.15'
    [within]='+--within 30%' [jumps]="$euler|+--jumps sheet.csv" [summary]='+--summary' [across]='+--across hz' [seen]='+--seen 30=1,60=2'
    [each-step]='+--each-step' [from]='+--from explicit-euler@30' [vary]="$jump --rule own.rule|+--vary share"
)
# These say where or how a result is written or worked out. Other tests see to them.
elsewhere=' format columns digits language output mended patch result x y log figures size font-size theme title no-title label unit repeats threads lanes help '

flags_of() {
    "$jumpbench" "$1" --help | sed -n 's/^ *--\([a-z][a-z-]*\).*/\1/p' | sort -u | tr '\n' ' '
}

# With no gnuplot on its path, plot leaves just the numbers.
result_of() {
    local words=() word skips='' status=0
    for word in $3; do
        [[ $word != --* ]] || { [[ $2 == *" ${word#--} "* ]] && skips= || skips=yes; }
        [[ -n $skips ]] || words+=("$word")
    done
    rm -f "$folder"/figure.{csv,gp,txt}
    # shellcheck disable=SC2086 # the job is several words
    PATH='' "$jumpbench" $1 "${words[@]}" 2>"$folder/notes" || status=$?
    # A crash differs from any result, and would pass for a flag that changed one.
    ((status <= 3)) || echo "$1 ${words[*]} ended with $status" >>crashes
    echo "exit $status"
    cat "$folder/figure.csv" 2>/dev/null || true
}

try_job() {
    local taken flag pair before after faults=0
    declare -A results=()
    taken=" $(flags_of "${1%% *}")"
    for flag in $taken; do
        [[ $elsewhere != *" $flag "* ]] || continue
        pair=${pairs[$flag]:?no value for --$flag}
        [[ $pair == *'|'* ]] || pair="$loop|$pair"
        before=${pair%|*} after=${pair#*|}
        [[ ${pair#*|} != +* ]] || after="$before ${pair#*|+}"
        [[ $after == *--speed* ]] || after+=" $2"
        [[ $before == *--speed* ]] || before+=" $2"
        [[ -v results[$before] ]] || results[$before]=$(result_of "$1" "$taken" "$before")
        if [[ $(result_of "$1" "$taken" "$after") == "${results[$before]}" ]] &&
            ! grep -qE -- "--$flag([^a-z-]|$)" "$folder/notes"; then
            echo "$1 drops --$flag: $after" >&2
            faults=$((faults + 1))
        fi
    done
    ((faults == 0))
}

# Timings differ on every run, so those columns are left out; and the three figures of timings are
# held only to their notes, in test_claims.c. A report is these figures and choose.
try_half() {
    local jobs=(solve list sweep trace verify order tune) job status=0 count=0
    jobs=("${jobs[@]/%/ --format csv}" diagnose 'choose --columns integrator,correction,worst_error,jitter_error,arc_error,airtime_error,meets')
    folder=half$1
    mkdir "$folder"
    for job in $("$jumpbench" plot --format csv --columns figure | grep -v -e cost -e '^figure$'); do
        jobs+=("plot $job --output $folder/figure.svg")
    done
    set -f
    for job in "${jobs[@]}"; do
        ((count++ % 2 == $1)) || continue
        try_job "$job" "$([[ $job == 'plot reach'* ]] && echo --speed 5)" || status=1
    done
    return $status
}

try_half 0 &
try_half 1
wait $!
[[ ! -e crashes ]] || { cat crashes >&2; exit 1; }
echo "no command or figure drops a flag"
